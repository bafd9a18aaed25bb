"""The game as rollouts see it: a hint's view in arrays, for compiled code."""

from typing import NamedTuple

import numpy as np

from games.rules import PASSES
from games.rules.bitboards import DECK, KINGS, highest, legal_plays, lowest, number, size
from games.rules.hints.state import View
from games.solver.jit import inlined
from games.solver.positions import Numbers
from games.solver.talon import reach

NO_LIMIT = max(PASSES)  # more turn-overs than any limit leaves
DRAWS_NEXT = -1
LONGEST_TALON = 24

# The rows of a `places` array, which tells where the cards were dealt.
TALON_CARD = 0  # by place in the talon: the card
TALON_PLACE = 1  # by card number: its place in the talon, as a bit
BENEATH = 2  # by card number: the face-down card under it, if any
DEPTH = 3  # by card number: how many face-down cards are under it
PLACES_SHAPE = (4, 64)


class RolloutState(NamedTuple):
    foundation: int
    up: int  # face up in the columns
    anchors: int
    covers: int  # the anchors that lie on a face-down card
    hidden: int  # the cards that the player has not been shown
    talon: int  # a bit for each place that still has its card
    stock: int  # those places that this pass has yet to draw
    drawable: int  # the cards that drawing reaches; under a limit, only the waste's top card
    turn_overs_left: int
    pending: int  # what `revealed` will do: turn up the card under this one, `DRAWS_NEXT`, or 0


FIELDS = len(RolloutState._fields)


def rollout_state(view: View) -> tuple[RolloutState, Numbers]:
    """`view` as a state, and its `places` with the hidden cards yet to be dealt."""
    foundation, up, anchors, order, waste, left = view.state
    if len(order) + view.unseen > LONGEST_TALON:
        raise ValueError(f"the stock and the waste hold {LONGEST_TALON} cards at most")
    places = np.zeros(PLACES_SHAPE, np.int64)
    for at, card in enumerate(order):
        places[TALON_CARD, at] = card
        places[TALON_PLACE, number(card)] = 1 << at
    for cover, depth in view.buried.items():
        places[DEPTH, number(cover)] = depth
    numbers = reach(len(order), waste, view.draw) if left is None else 1 << waste
    talon = (1 << len(order) + view.unseen) - 1
    state = RolloutState(
        foundation,
        up,
        anchors,
        covers=sum(view.buried),
        hidden=DECK & ~(foundation | up | sum(order)),
        talon=talon,
        stock=talon >> waste << waste,
        drawable=sum([card for at, card in enumerate(order, 1) if numbers >> at & 1]),
        turn_overs_left=NO_LIMIT if left is None else left,
        pending=0,
    )
    return state, places


@inlined
def plays(state: RolloutState) -> tuple[int, int]:
    """The cards that can go to a column, and those that can go to a foundation."""
    return legal_plays(state.foundation, state.up, state.anchors, state.drawable)


@inlined
def after(state: RolloutState, card: int, rises: bool, places: Numbers, draw: int) -> RolloutState:
    """`state` after one of its `plays`. A card that this uncovers waits to be `revealed`."""
    foundation, up, anchors, covers, hidden, talon, stock, drawable, left, _ = state
    if not card & (foundation | up):
        place = places[TALON_PLACE, number(card)]
        talon ^= place
        if left != NO_LIMIT:
            drawable = top_card(talon & ~stock, places)
        elif draw == 1:
            stock, drawable = talon, drawable ^ card
        else:
            stock, drawable = talon & -place, _shown(talon, talon, places, draw)
            if stock and size(talon ^ stock) % draw:
                drawable |= _shown(talon, stock, places, draw)
            else:
                stock = talon  # a whole pass goes through this state, and reaches the same cards
    foundation, up = (foundation | card, up & ~card) if rises else (foundation & ~card, up | card)
    anchors, covers, pending = anchors & ~card, covers & ~card, covers & card
    return RolloutState(
        foundation, up, anchors, covers, hidden, talon, stock, drawable, left, pending
    )


@inlined
def can_draw(state: RolloutState) -> bool:
    """Whether a draw or a turn-over is a choice, as it is only under a limit."""
    left = state.turn_overs_left
    return left != NO_LIMIT and (state.talon if left else state.stock) != 0


@inlined
def drawing(state: RolloutState) -> RolloutState:
    """`state`, about to draw or to turn the waste over."""
    foundation, up, anchors, covers, hidden, talon, stock, drawable, left, _ = state
    return RolloutState(
        foundation, up, anchors, covers, hidden, talon, stock, drawable, left, DRAWS_NEXT
    )


@inlined
def revealed(state: RolloutState, places: Numbers, draw: int) -> RolloutState:
    """`state` after its pending turn-up or draw. Nothing else looks at a hidden card."""
    foundation, up, anchors, covers, hidden, talon, stock, drawable, left, pending = state
    if pending > 0:
        card = places[BENEATH, number(pending)]
        up, hidden = up | card, hidden & ~card
        if places[DEPTH, number(card)]:
            covers |= card
        anchors |= card & (covers | ~KINGS)
    elif pending and stock:
        for _ in range(min(draw, size(stock))):
            drawable = places[TALON_CARD, number(lowest(stock))]
            stock, hidden = stock & stock - 1, hidden & ~drawable
    elif pending:
        stock, drawable, left = talon, 0, left - 1
    return RolloutState(foundation, up, anchors, covers, hidden, talon, stock, drawable, left, 0)


@inlined
def is_won(state: RolloutState, draw: int) -> bool:
    """With every card face up, only a talon that does not offer all its cards can still lose."""
    is_free = state.talon == 0 or (draw == 1 and state.turn_overs_left == NO_LIMIT)
    return state.covers == 0 and is_free


@inlined
def top_card(waste: int, places: Numbers) -> int:
    return int(places[TALON_CARD, number(highest(waste))]) if waste else 0


@inlined
def drawn_from(stock: int, draw: int) -> int:
    """What one draw leaves of a stock's places."""
    stock &= stock - 1
    if draw > 1:
        stock &= stock - 1
        stock &= stock - 1
    return stock


@inlined
def _shown(talon: int, stock: int, places: Numbers, draw: int) -> int:
    """The cards that play now or in the rest of this pass."""
    cards = top_card(talon ^ stock, places)
    while stock:
        stock = drawn_from(stock, draw)
        cards |= top_card(talon ^ stock, places)
    return cards


@inlined
def put_state(rows: Numbers, at: int, state: RolloutState) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4] = state[:5]
    rows[at, 5], rows[at, 6], rows[at, 7], rows[at, 8], rows[at, 9] = state[5:]


@inlined
def state_in(rows: Numbers, at: int) -> RolloutState:
    row = rows[at]
    return RolloutState(
        row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9]
    )
