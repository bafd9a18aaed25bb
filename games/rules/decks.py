"""Decks: 52 cards in dealing order, read from and written to text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from games.rules.cards import ALL_CARDS, BY_CODE, Card, Cards, codes, fault_in, respell, unpack
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats import SEPARATORS, digits_of, read_digits, read_pysol, read_solvitaire

_MOST_NAMED = 10


def parse_deck(text: str) -> Cards:
    """Read a deck: cards in dealing order, ShootMe digits, a PySol board or Solvitaire JSON.

    Any white space, commas, semicolons, quotes or brackets may stand between cards. Raises
    `UnreadableError`, naming the unreadable, repeated and missing cards, or saying that the text
    shows a game in progress.
    """
    if spread := read_solvitaire(text) or read_pysol(text):
        whole_deck(*read_cards(" ".join(spread.words)))
        text = " ".join(spread.in_dealing_order())
    elif digits := digits_of(text):
        return whole_deck(read_digits(digits))
    return whole_deck(*read_cards(text))


def read_cards(text: str) -> tuple[list[Card], list[str]]:
    """The cards in `text`, and the words that are not cards."""
    cards: list[Card] = []
    unreadable: list[str] = []
    for word in SEPARATORS.split(text):
        plain = respell(word)
        try:
            cards += unpack(plain)
        except KeyError:
            found, rest = _salvage(plain)
            # One card inside a word is chance, as the JS in "json".
            cards += found if len(found) > 1 else []
            unreadable += rest if len(found) > 1 else [word]
    return cards, unreadable


def whole_deck(cards: Sequence[Card], unreadable: Sequence[str] = ()) -> Cards:
    """`cards`, if they are each card once. Otherwise raises `UnreadableError`."""
    faults = []
    for fault in (Fault.CYRILLIC, Fault.NOT_A_CARD):
        if words := [word for word in dict.fromkeys(unreadable) if fault_in(word) is fault]:
            more = ", …" if len(words) > _MOST_NAMED else ""
            faults.append((fault, ", ".join(map(quoted, words[:_MOST_NAMED])) + more))
    counts = Counter(cards)
    if len(cards) != len(ALL_CARDS) and not unreadable:
        faults.append((Fault.DECK_SIZE, str(len(cards))))
    if repeated := [card for card, count in counts.items() if count > 1]:
        faults.append((Fault.REPEATED, format_deck(repeated)))
    if cards and (missing := [card for card in ALL_CARDS if card not in counts]):
        faults.append((Fault.MISSING, format_deck(missing)))
    if faults:
        raise UnreadableError(*faults)
    return tuple(cards)


def format_deck(cards: Iterable[Card]) -> str:
    return " ".join(codes(cards))


def _salvage(plain: str) -> tuple[list[Card], list[str]]:
    """Split cards written with nothing between them from the typing mistakes among them."""
    parts = re.split("([A2-9TJQK][CDHS])", plain)
    return [BY_CODE[code] for code in parts[1::2]], [part for part in parts[::2] if part]
