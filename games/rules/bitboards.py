"""Bitboards: sets of cards as 52-bit numbers, and the rules of the columns restated on them.

The hint search runs these functions as Python, and `games.solver.jit` compiles the same ones.
So they use nothing but arithmetic and each other.

Each rank takes four bits, aces lowest. Twins (same rank and colour) are neighbours, and together
make a *type*. The two colours change places at each rank, so the type that a card may lie on,
its *hosts*, is always four bits up.

A column's *anchor* is its deepest face-up card, unless that is a king with nothing beneath it.
Every other face-up card is *placed*. Which card lies on which is left out, since a run can *hop*
to its host's uncovered twin and back. This model is lonelybot's.
"""

from collections.abc import Iterable, Iterator

from games.rules.cards import ALL_CARDS, Card, Suit
from games.rules.piles import COLUMNS

COLUMN_COUNT = len(COLUMNS)
DECK = (1 << 52) - 1
ACES = 0xF
KINGS = 0xF << 48
FIRST_TWINS = 0x5555555555555
LOW_TYPES = 0x3333333333333
HIGH_TYPES = 0xCCCCCCCCCCCCC

_PLACE_IN_RANK = {Suit.CLUBS: 0, Suit.SPADES: 1, Suit.DIAMONDS: 2, Suit.HEARTS: 3}
BIT = {
    card: 1 << 4 * (card.rank - 1) + (_PLACE_IN_RANK[card.suit] ^ card.rank % 2 * 2)
    for card in ALL_CARDS
}
CARD = {bit: card for card, bit in BIT.items()}


def set_of(cards: Iterable[Card]) -> int:
    return sum([BIT[card] for card in cards])


def members(bits: int) -> Iterator[int]:
    """Each bit of a set, the lowest first."""
    while bits:
        yield bits & -bits
        bits &= bits - 1


SUIT_SETS = tuple(set_of(card for card in ALL_CARDS if card.suit is suit) for suit in Suit)


def size(cards: int) -> int:
    return cards.bit_count()


def highest(cards: int) -> int:
    """The highest card of a set that is not empty."""
    return 1 << cards.bit_length() - 1


def lowest(cards: int) -> int:
    return cards & -cards


def number(card: int) -> int:
    """A single card's bit number, 0 to 51."""
    return size(card - 1)


def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def hosts(cards: int) -> int:
    """One host for each card: as many of each host type as the cards need."""
    return cards << 4 & DECK


def fitting_on(cards: int) -> int:
    """Every card that may lie on one of `cards`."""
    return with_twins(cards) >> 4


def outnumbering(these: int, those: int) -> int:
    """Both cards of each type of which `these` holds more than `those`."""
    some = (these | these >> 1) & ~(those | those >> 1)
    both = (these & these >> 1) & ~(those & those >> 1)
    return ((some | both) & FIRST_TWINS) * 3


def successors(cards: int) -> int:
    """The next card of the same suit, for each card."""
    return ((cards & LOW_TYPES) << 6 | (cards & HIGH_TYPES) << 2) & DECK


def predecessors(cards: int) -> int:
    return cards >> 6 & LOW_TYPES | cards >> 2 & HIGH_TYPES


def suit_of(card: int) -> int:
    """All thirteen cards of a card's suit."""
    for suit in SUIT_SETS:
        if suit & card:
            return suit
    return 0


def unbroken(cards: int) -> int:
    """Those of `cards` that run from their ace without a gap."""
    runs = 0
    for suit in SUIT_SETS:
        runs |= suit & (lowest(suit & ~cards) - 1)
    return runs


def awaited(foundation: int) -> int:
    """The cards that the foundations wait for."""
    return (successors(foundation) | ACES) & ~foundation


def top_cards(foundation: int) -> int:
    return foundation & ~predecessors(foundation)


def needed(foundation: int) -> int:
    """The cards that a column may yet need as hosts. The others pass `games.rules.is_safe`."""
    later = successors(DECK & ~foundation)
    other_colour_two_down, twin_three_down = with_twins(later) << 4, twins(later) << 8
    return other_colour_two_down | twin_three_down


def safe(foundation: int) -> int:
    """The awaited cards that no column can need."""
    return awaited(foundation) & ~needed(foundation)


def open_types(placed: int, anchors: int) -> int:
    """The types with an uncovered card. By a hop, either twin can be that card."""
    return outnumbering(placed | anchors, hosts(placed))


def empty_columns(placed: int, anchors: int) -> int:
    return COLUMN_COUNT - size(anchors | placed & KINGS)


def fitting(uncovered: int, has_empty_column: bool) -> int:
    """The cards for which a column has a place."""
    return fitting_on(uncovered) | (KINGS if has_empty_column else 0)


def legal_plays(foundation: int, up: int, anchors: int, drawable: int) -> tuple[int, int]:
    """The cards that can go to a column, and those that can go to a foundation.

    `up` is face up in the columns, and `drawable` is what the talon offers. Hops are left out,
    and so is bringing down a card that no column can need.
    """
    placed = up & ~anchors
    is_open = open_types(placed, anchors)
    movable = anchors | drawable | top_cards(foundation) & needed(foundation)
    return (
        movable & fitting(is_open, empty_columns(placed, anchors) > 0),
        (up & is_open | drawable) & awaited(foundation),
    )
