"""A position as sets of cards, with all that only shuffling or drawing changes left out.

A card's twin has its rank and colour. A run can hop between uncovered twins and back, so it
does not matter which of them it lies on; and every talon card that drawing reaches counts as
playable. What is left is small enough to search to the end. The ideas are from lonelybot and
from Bjarnason, Tadepalli and Fern.

A set of cards is an integer with four bits for each rank: clubs, spades, diamonds, hearts.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from games.rules.board import Board, Rules
from games.rules.cards import ACE, KING, Card, Suit
from games.rules.piles import COLUMNS, FOUNDATIONS
from games.rules.talon import reachable

_SUIT_ORDER = (Suit.CLUBS, Suit.SPADES, Suit.DIAMONDS, Suit.HEARTS)
BIT = {
    Card(rank, suit): 1 << 4 * (rank - ACE) + at
    for rank in range(ACE, KING + 1)
    for at, suit in enumerate(_SUIT_ORDER)
}
CARD = {bit: card for card, bit in BIT.items()}

DECK = (1 << 52) - 1
ACES, KINGS = 0xF, 0xF << 48
BLACK = 0x3333333333333
FIRST_TWINS = 0x5555555555555

# A play is one bit: a card's own to put it on a column, or that bit raised to send it up.
GOES_UP = 52


class State(NamedTuple):
    """`foundation` is on the foundations and `up` face up in the columns.

    An anchor is a column's deepest face-up card, unless that is a king with nothing beneath.
    `talon` lists the waste and the stock in drawing order, and `waste` is the waste's size.
    """

    foundation: int
    up: int
    anchors: int
    talon: tuple[int, ...]
    waste: int


class View(NamedTuple):
    """All that a hint may know. `buried` counts the face-down cards under each anchor with any."""

    state: State
    buried: dict[int, int]
    draw: int


def view_of(board: Board, rules: Rules) -> View:
    columns = [column for column in board.tableau if column.up]
    state = State(
        foundation=_set_of(card for pile in FOUNDATIONS for card in board.face_up(pile)),
        up=_set_of(card for _, up in columns for card in up),
        anchors=_set_of(up[0] for down, up in columns if down or up[0].rank != KING),
        talon=tuple([BIT[card] for card in board.talon]),
        waste=_settled(len(board.talon), len(board.waste), rules.draw),
    )
    return View(state, {BIT[up[0]]: len(down) for down, up in columns if down}, rules.draw)


def plays(state: State, draw: int) -> int:
    """The set of plays that `state` allows, but for bringing down a card that is safe there."""
    foundation, up, anchors, talon, waste = state
    drawable = 0
    for at in _drawable(len(talon), waste, draw):
        drawable |= talon[at]

    # A pair of twins has one uncovered when more of them are face up than cards lie on them.
    guests = _other_colour(up & ~anchors & ~KINGS) << 4
    one_free = (up | up >> 1) & ~(guests | guests >> 1)
    other_free = up & up >> 1 & ~(guests & guests >> 1)
    uncovered = ((one_free | other_free) & FIRST_TWINS) * 3

    fitting = _other_colour(uncovered) >> 4
    if (anchors | up & KINGS).bit_count() < len(COLUMNS):
        fitting |= KINGS
    lowerable = foundation & ~(foundation >> 4) & fitting
    if lowerable:
        lowerable &= ~safe_cards(foundation)
    wanted = (foundation << 4 | ACES) & ~foundation
    raisable = (up & uncovered | drawable) & wanted
    return (anchors | drawable) & fitting | lowerable | raisable << GOES_UP


def after(state: State, play: int, draw: int) -> State:
    """`state` after one of its `plays`. A card that this turns up is left out."""
    foundation, up, anchors, talon, waste = state
    card = card_of(play)
    if not card & (foundation | up):
        at = talon.index(card)
        talon = talon[:at] + talon[at + 1 :]
        waste = _settled(len(talon), at, draw)
    if card == play:
        return State(foundation & ~card, up | card, anchors & ~card, talon, waste)
    return State(foundation | card, up & ~card, anchors & ~card, talon, waste)


def safe_cards(foundation: int) -> int:
    """The cards that pass `collect.is_safe`, or will once their own suit has come up to them.

    Whatever could be laid on such a card can go up instead, so it is of no use in a column.
    """
    both_twins = (foundation & foundation >> 1 & FIRST_TWINS) * 3
    twins = (foundation & FIRST_TWINS) << 1 | foundation >> 1 & FIRST_TWINS
    return (_other_colour(both_twins) << 8 | 0xFF) & (twins << 12 | 0xFFF)


def card_of(play: int) -> int:
    return play >> GOES_UP or play


def members(bits: int) -> Iterator[int]:
    """Each bit of a set, the lowest first."""
    while bits:
        yield bits & -bits
        bits &= bits - 1


def _set_of(cards: Iterable[Card]) -> int:
    return sum([BIT[card] for card in cards])


def _other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK


def _settled(size: int, waste: int, draw: int) -> int:
    """Every waste size that a whole pass goes through reaches the same cards: call them all 0."""
    return waste if waste % draw and waste != size else 0


@cache
def _drawable(size: int, waste: int, draw: int) -> tuple[int, ...]:
    return tuple([number - 1 for number in reachable(size, waste, Rules(draw))])
