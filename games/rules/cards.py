"""Cards and decks, and the ways people type them. A deck is 52 cards in dealing order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.rules.errors import Fault, UnreadableError, quoted

RANKS = "A23456789TJQK"
ACE, KING = 1, 13


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


SUITS = tuple(Suit)
SUIT_NUMBER = {suit: number for number, suit in enumerate(SUITS)}
RED = frozenset({Suit.DIAMONDS, Suit.HEARTS})


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit.

    >>> str(Card.parse("10♥"))
    'TH'
    """

    rank: int
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `TH`, `th`, `10h`, `10♥` or `T♡`, or raise `UnreadableError`."""
        card = BY_CODE.get(text) or BY_CODE.get(respell(text).strip())
        if card is None:
            raise UnreadableError((fault_in(text), quoted(text)))
        return card

    @property
    def is_red(self) -> bool:
        return self.suit in RED

    def fits_on(self, host: "Card") -> bool:
        """Whether this card may lie on `host` in a column."""
        return self.rank + 1 == host.rank and (self.suit in RED) != (host.suit in RED)

    def __str__(self) -> str:
        return CODES[self]

    def __repr__(self) -> str:
        return f"<{self}>"


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
CODES = {card: RANKS[card.rank - 1] + card.suit for card in ALL_CARDS}
BY_CODE = {code: card for card, code in CODES.items()}

# A BOM, emoji variation selectors and the zero-width marks that chat programs leave behind.
_INVISIBLE = str.maketrans("", "", "\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060")
_SPELLINGS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS")
_CYRILLIC = re.compile("[\u0400-\u04ff]")


def plain(text: str) -> str:
    """`text` without invisible marks, and with ordinary letters and spaces for special ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def respell(text: str) -> str:
    """Rewrite typed cards in the plain form: upper case, letters for suits, `T` for ten."""
    return plain(text).translate(_SPELLINGS).upper().replace("10", "T")


def fault_in(text: str) -> Fault:
    """Why `text` is no card. Cyrillic is never guessed at: `Т` is an ace to a Russian reader."""
    return Fault.CYRILLIC if _CYRILLIC.search(text) else Fault.NOT_A_CARD


def codes(cards: Iterable[Card]) -> list[str]:
    return [CODES[card] for card in cards]


def pack(cards: Iterable[Card]) -> str:
    """Cards as one string with nothing between them."""
    return "".join(codes(cards))


def unpack(text: str) -> Cards:
    """The inverse of `pack`. Raises `KeyError` for any other text."""
    return tuple([BY_CODE[text[at : at + 2]] for at in range(0, len(text), 2)])


_EVERY_CARD = frozenset(ALL_CARDS)
_MOST_NAMED = 10
_MOST_TYPOS = 3


def whole_deck(cards: Sequence[Card], unreadable: Sequence[str] = ()) -> Cards:
    """`cards`, if they are each card once. Otherwise raises `UnreadableError`."""
    if len(cards) == len(ALL_CARDS) and not unreadable and set(cards) == _EVERY_CARD:
        return tuple(cards)
    counts = Counter(cards)
    if len(counts) == len(ALL_CARDS) and min(counts.values()) == max(counts.values()) > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(counts[cards[0]])))
    faults = []
    for fault in (Fault.CYRILLIC, Fault.NOT_A_CARD):
        if words := [word for word in dict.fromkeys(unreadable) if fault_in(word) is fault]:
            more = ", …" if len(words) > _MOST_NAMED else ""
            faults.append((fault, ", ".join(map(quoted, words[:_MOST_NAMED])) + more))
    if len(cards) != len(ALL_CARDS) and not unreadable:
        faults.append((Fault.DECK_SIZE, str(len(cards))))
    if repeated := [card for card, count in counts.items() if count > 1]:
        faults.append((Fault.REPEATED, format_deck(repeated)))
    missing = [card for card in ALL_CARDS if card not in counts]
    # If many cards seem to be missing, they are probably there in a spelling that we do not read.
    if cards and missing and (not unreadable or len(missing) <= _MOST_TYPOS):
        faults.append((Fault.MISSING, format_deck(missing)))
    raise UnreadableError(*faults)


def format_deck(cards: Iterable[Card]) -> str:
    return " ".join(codes(cards))
