"""A position as bitboards, leaving out whatever only a hop or a draw changes.

Every talon card that drawing reaches counts as playable, as in Bjarnason, Tadepalli and Fern.
What is left is small enough to search to the end.
"""

from functools import cache
from typing import NamedTuple

from games.rules.bitboards import BIT, legal_plays, set_of
from games.rules.board import Board, Rules, Scoring, is_stock_secret, turn_overs_left
from games.rules.cards import KING
from games.rules.legality import reachable
from games.rules.piles import FOUNDATIONS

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
    turn_overs_left: int | None = None


class View(NamedTuple):
    """All that a hint may know. `buried` counts the face-down cards under each anchor with any.

    `unseen` counts the cards of a stock that is still secret. The state's talon leaves them out.
    """

    state: State
    buried: dict[int, int]
    draw: int
    unseen: int = 0
    plays_for_cards: bool = False


def view_of(board: Board, rules: Rules) -> View:
    columns = [column for column in board.tableau if column.up]
    talon = board.waste if is_stock_secret(board, rules) else board.talon
    waste = len(board.waste)
    state = State(
        foundation=set_of(card for pile in FOUNDATIONS for card in board.face_up(pile)),
        up=set_of(card for _, up in columns for card in up),
        anchors=set_of(up[0] for down, up in columns if down or up[0].rank != KING),
        talon=tuple([BIT[card] for card in talon]),
        waste=waste if rules.passes else _canonical_waste(len(talon), waste, rules.draw),
        turn_overs_left=turn_overs_left(board, rules),
    )
    return View(
        state,
        buried={BIT[up[0]]: len(down) for down, up in columns if down},
        draw=rules.draw,
        unseen=len(board.talon) - len(talon),
        plays_for_cards=rules.scoring is Scoring.VEGAS,
    )


def plays(state: State, draw: int) -> int:
    """The set of plays that `state` allows, except bringing down a card that is safe there."""
    foundation, up, anchors, talon, waste, left = state
    drawable = 0
    for at in _drawable(len(talon), waste, draw, left == 0):
        drawable |= talon[at]
    layable, raisable = legal_plays(foundation, up, anchors, drawable)
    return layable | raisable << GOES_UP


def after(state: State, play: int, draw: int) -> State:
    """`state` after one of its `plays`. A card that this turns up is left out."""
    foundation, up, anchors, talon, waste, left = state
    card = card_of(play)
    if not card & (foundation | up):
        at = talon.index(card)
        if left and at not in _drawable(len(talon), waste, draw, True):
            left -= 1
        talon = talon[:at] + talon[at + 1 :]
        waste = _canonical_waste(len(talon), at, draw) if left is None else at
    if card == play:
        return State(foundation & ~card, up | card, anchors & ~card, talon, waste, left)
    return State(foundation | card, up & ~card, anchors & ~card, talon, waste, left)


def after_draw(state: State, draw: int) -> State | None:
    """`state` after a tap on a known stock under a pass limit, or None if that is refused."""
    if state.waste < len(state.talon):
        return state._replace(waste=min(state.waste + draw, len(state.talon)))
    if state.talon and state.turn_overs_left:
        return state._replace(waste=0, turn_overs_left=state.turn_overs_left - 1)
    return None


def card_of(play: int) -> int:
    return play >> GOES_UP or play


def _canonical_waste(size: int, waste: int, draw: int) -> int:
    """Every waste size that a whole pass goes through reaches the same cards, so all become 0."""
    return waste if waste % draw and waste != size else 0


@cache
def _drawable(size: int, waste: int, draw: int, is_last_pass: bool) -> tuple[int, ...]:
    rules = Rules(draw, passes=1 if is_last_pass else None)
    return tuple([number - 1 for number in reachable(size, waste, rules)])
