"""A position as bitboards, with all that only hopping or drawing changes left out.

Every talon card that drawing reaches counts as playable, as in Bjarnason, Tadepalli and Fern.
What is left is small enough to search to the end.
"""

from functools import cache
from typing import NamedTuple

from games.rules.bitboards import BIT, legal_plays, set_of
from games.rules.board import Board, Rules
from games.rules.cards import KING
from games.rules.piles import FOUNDATIONS
from games.rules.talon import reachable

# A play is one bit: a card's own to put it on a column, or that bit shifted to send it up.
GOES_UP = 52


class State(NamedTuple):
    """`up` is face up in the columns.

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
        foundation=set_of(card for pile in FOUNDATIONS for card in board.face_up(pile)),
        up=set_of(card for _, up in columns for card in up),
        anchors=set_of(up[0] for down, up in columns if down or up[0].rank != KING),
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
    layable, raisable = legal_plays(foundation, up, anchors, drawable)
    return layable | raisable << GOES_UP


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


def card_of(play: int) -> int:
    return play >> GOES_UP or play


def _settled(size: int, waste: int, draw: int) -> int:
    """Every waste size that a whole pass goes through reaches the same cards: call them all 0."""
    return waste if waste % draw and waste != size else 0


@cache
def _drawable(size: int, waste: int, draw: int) -> tuple[int, ...]:
    return tuple([number - 1 for number in reachable(size, waste, Rules(draw))])
