"""Moves as people type them in a chat, in English or Russian.

>>> read_move("дч 4") == read_move("queen of hearts to 4") == Gesture.parse("QH>t4")
True
"""

import re

from games.rules.cards import ALL_CARDS, RANKS, SUITS, Card, Suit, plain
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.moves import Gesture, Move
from games.rules.piles import COLUMN_NUMBER, Pile

LONGEST_TEXT = 100

_SIGNS: dict[Suit, str] = dict(zip(SUITS, "♣♦♥♠", strict=True))
_PRINTED_RANKS: dict[str, tuple[str, ...]] = {
    "en": ("A", *RANKS[1:9], "10", "J", "Q", "K"),
    "ru": ("Т", *RANKS[1:9], "10", "В", "Д", "К"),
}
_DRAW = {"en": "draw", "ru": "колода"}
_TO = {"en": "to", "ru": "на"}
_FOUNDATION = {"en": "foundation", "ru": "базу"}

# For each language, the spellings of the ranks from the ace up and of the suits in their order.
_RANK_WORDS = {
    "en": "a ace,two,three,four,five,six,seven,eight,nine,t ten,j jack,q queen,k king",
    "ru": "т туз туза,двойка двойку,тройка тройку,четверка четверку,пятерка пятерку,"
    "шестерка шестерку,семерка семерку,восьмерка восьмерку,девятка девятку,десятка десятку,"
    "в валет валета вальта,д дама даму,к король короля",
}
_SUIT_WORDS = {
    "en": "c club clubs,d diamond diamonds,h heart hearts,s spade spades",
    "ru": "т треф трефы трефа трефей крести крестей,б бубен бубей бубны буби бубна,"
    "ч червей черви червы черв черва,п пик пики пика пикей",
}
_SUIT_ADJECTIVE_STEMS = "трефов крестов,бубнов,червов червонн,пиков"
_PILE_WORDS = {
    Pile.STOCK: "draw deck колода колоду колоды к взять",
    Pile.WASTE: "сброс сброса",
    Pile.OWN_FOUNDATION: "foundation foundations home база базу базы дом",
    **{pile: str(number + 1) for pile, number in COLUMN_NUMBER.items()},
}


def _spellings(words: str) -> dict[str, int]:
    return {word: at for at, group in enumerate(words.split(",")) for word in group.split()}


_NUMERALS = {str(rank): rank - 1 for rank in range(2, 11)}
_SUIT_SIGNS = _spellings("♣ ♧,♦ ♢,♥ ♡ ❤,♠ ♤")
_SUIT_ADJECTIVES = {
    stem + ending: suit
    for stem, suit in _spellings(_SUIT_ADJECTIVE_STEMS).items()
    for ending in ("ый", "ого", "ая", "ую")
}
_LEADING_SUIT = _SUIT_SIGNS | _SUIT_ADJECTIVES  # `♠7`, `пиковая дама`
_ANY_RANK = _NUMERALS | _spellings(_RANK_WORDS["en"]) | _spellings(_RANK_WORDS["ru"])
_ANY_SUIT = _LEADING_SUIT | _spellings(_SUIT_WORDS["en"]) | _spellings(_SUIT_WORDS["ru"])
_PILES = {pile.lower(): pile for pile in Pile} | {
    word: pile for pile, words in _PILE_WORDS.items() for word in words.split()
}
_RANK, _SUIT, _FIRST_SUIT = map("|".join, (_ANY_RANK, _ANY_SUIT, _LEADING_SUIT))
_CARD = rf"(?:the )?(?:({_RANK})(?: of | )?({_SUIT})|({_FIRST_SUIT}) ?({_RANK}))"
_COLUMN = "(?:column|col|столбец|столбца|колонка|колонку|колонки)"
_PILE = rf"(?:the )?(?:{_COLUMN} ?)?({'|'.join(_PILES)})(?:(?<=\d) {_COLUMN})?"
_ARROW = "[-‐‒–—−]+>?|=?>|[→⇒➡➔,:]"
# Two digits with nothing between them are more likely a typo than two columns.
_TOWARDS = rf" ?(?:{_ARROW}|to|onto|on|на|во?) ?| |(?<=\D)(?=\d)|(?<=\d)(?=f)"
_MOVE = re.compile(
    rf"(?:move |play |ход )?(?:{_CARD}|(?:(?:from|из|со?) )?{_PILE})(?:(?:{_TOWARDS}){_PILE})?[.!]?"
)
_KEYCAP = "\u20e3"  # a phone's keyboard offers 3️⃣ for 3


def read_move(text: str) -> Gesture:
    """Read `draw`, `7h`, `3 5`, `дч 4`, `waste f` and their like, or raise `UnreadableError`."""
    words = plain(text[:LONGEST_TEXT]).lower().replace("ё", "е").replace(_KEYCAP, " ").split()
    match = _MOVE.fullmatch(" ".join(words)) if len(text) <= LONGEST_TEXT else None
    if match is None:
        raise UnreadableError((Fault.NOT_A_TYPED_MOVE, quoted(text)))
    rank, suit, leading_suit, trailing_rank, source, target = match.groups()
    rank, suit = rank or trailing_rank, suit or leading_suit
    if _PILES.get(source) is Pile.OWN_FOUNDATION:
        raise UnreadableError((Fault.NOT_A_TYPED_MOVE, quoted(text)))
    if rank == "t" and suit in _SUIT_SIGNS:
        raise UnreadableError((Fault.TEN_OR_ACE, quoted(text)))
    if rank and rank.isalpha() and suit.isalpha() and rank.isascii() != suit.isascii():
        raise UnreadableError((Fault.MIXED_ALPHABETS, quoted(text)))
    card = ALL_CARDS[_ANY_SUIT[suit] * len(RANKS) + _ANY_RANK[rank]] if rank else None
    return Gesture(_PILES.get(source), card, _PILES.get(target))


def write_move(move: Move, language: str = "en") -> str:
    """Text that `read_move` reads as this move: `10♥ to 4`, `Т♠ на базу`, `draw`."""
    language = language_of(language)
    if move.card is None:
        return _DRAW[language]
    column = COLUMN_NUMBER.get(move.target)
    place = _FOUNDATION[language] if column is None else column + 1
    return f"{card_name(move.card, language)} {_TO[language]} {place}"


def card_name(card: Card, language: str = "en") -> str:
    """A card as it is printed: `10♥`, and `Q♥` or `Д♥`."""
    return rank_name(card, language) + _SIGNS[card.suit]


def rank_name(card: Card, language: str = "en") -> str:
    return _PRINTED_RANKS[language_of(language)][card.rank - 1]


def language_of(tag: str) -> str:
    """`ru` for a Russian language tag such as `ru-RU`, and `en` for any other."""
    return "ru" if tag.lower().partition("-")[0] == "ru" else "en"
