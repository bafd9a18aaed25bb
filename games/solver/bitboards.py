"""Sets of cards as 52-bit numbers.

Each rank takes four bits, aces lowest. Twins (same rank and colour) are neighbours, and together
make a *type*. The two colours change places at each rank, so the type that a card may lie on,
its *hosts*, is always four bits up.
"""

from collections.abc import Callable, Iterable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from games.rules import ALL_CARDS, Card, Suit
from games.solver.jit import inlined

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


SUIT_SETS = tuple(set_of(card for card in ALL_CARDS if card.suit is suit) for suit in Suit)


def _count_bits(context: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


def _count_leading_zeros(context: Any, cards: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.ctlz(values[0], cgutils.false_bit)

    return types.int64(types.int64), generate


# Each is one instruction, and for compiled code only. `size` is how many cards a set holds.
size = cast(Callable[[int], int], intrinsic(_count_bits))
_leading_zeros = cast(Callable[[int], int], intrinsic(_count_leading_zeros))


@inlined
def lowest(cards: int) -> int:
    return cards & -cards


@inlined
def number(card: int) -> int:
    """A single card's bit number, 0 to 51."""
    return size(card - 1)


@inlined
def highest(cards: int) -> int:
    """The highest card of a set that is not empty."""
    return 1 << 63 - _leading_zeros(cards)


@inlined
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@inlined
def with_twins(cards: int) -> int:
    return cards | twins(cards)


@inlined
def hosts(cards: int) -> int:
    """One host for each card: as many of each host type as the cards need."""
    return cards << 4 & DECK


@inlined
def guests(cards: int) -> int:
    """Every card that may lie on one of `cards`."""
    return with_twins(cards) >> 4


@inlined
def outnumbering(these: int, those: int) -> int:
    """Both cards of each type of which `these` holds more than `those`."""
    some = (these | these >> 1) & ~(those | those >> 1)
    both = (these & these >> 1) & ~(those & those >> 1)
    return ((some | both) & FIRST_TWINS) * 3


@inlined
def successors(cards: int) -> int:
    """The next card of the same suit, for each card."""
    return ((cards & LOW_TYPES) << 6 | (cards & HIGH_TYPES) << 2) & DECK


@inlined
def predecessors(cards: int) -> int:
    return cards >> 6 & LOW_TYPES | cards >> 2 & HIGH_TYPES


@inlined
def suit_of(card: int) -> int:
    """All thirteen cards of a card's suit."""
    for suit in SUIT_SETS:
        if suit & card:
            return suit
    return 0


@inlined
def awaited(foundation: int) -> int:
    """The cards that the foundations wait for."""
    return (successors(foundation) | ACES) & ~foundation


@inlined
def unbroken(cards: int) -> int:
    """Those of `cards` that run from their ace without a gap."""
    runs = 0
    for suit in SUIT_SETS:
        runs |= suit & (lowest(suit & ~cards) - 1)
    return runs


@inlined
def safe(foundation: int) -> int:
    """The awaited cards that no column can need: `games.rules.is_safe` for all cards at once."""
    left = DECK & ~foundation
    other_colour_two_down = with_twins(successors(left)) << 4
    twin_three_down = twins(successors(left)) << 8
    return awaited(foundation) & ~(other_colour_two_down | twin_three_down)
