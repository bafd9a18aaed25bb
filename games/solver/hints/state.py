"""The game as rollouts see it: a hint's view in arrays, for compiled code."""

from typing import NamedTuple

import numpy as np

from games.rules.bitboards import (
    KINGS,
    highest,
    legal_plays,
    number,
    size,
)
from games.rules.hints.state import View
from games.solver.jit import inlined
from games.solver.positions import Numbers
from games.solver.talon import reach, shown

# The rows of a `places` array, which tells where the cards were dealt.
TALON_CARD = 0  # by place in the talon: the card
TALON_PLACE = 1  # by card number: its place in the talon, as a bit
BENEATH = 2  # by card number: the face-down card under it, if any
DEPTH = 3  # by card number: how many face-down cards are under it
# The talon's places come in parts. The other rows, three for each part, say which cards a pass
# shows: by the number of earlier cards modulo 3, and by which of the part's places are filled.
_SHOWN = 4
_PARTS, _PART = 4, 6
_FULL_PART = (1 << _PART) - 1
_IS_FILLED = np.arange(1 << _PART) >> np.arange(_PART)[:, None] & 1
_FRESH_PASS = shown(_PARTS * _PART, 0, 3)
_IS_SHOWN = np.array([_IS_FILLED & _FRESH_PASS >> _IS_FILLED.cumsum(0) + n for n in range(3)])


class RolloutState(NamedTuple):
    foundation: int
    up: int  # face up in the columns
    anchors: int
    covers: int  # the anchors that lie on a face-down card
    talon: int  # a bit for each place that still has its card
    drawable: int  # the talon's cards that drawing reaches


def stage(view: View) -> tuple[RolloutState, Numbers]:
    """`view` as a state, and its `places` with the face-down cards yet to be stacked."""
    foundation, up, anchors, order, waste = view.state
    if len(order) > _PARTS * _PART:
        raise ValueError(f"the stock and the waste hold {_PARTS * _PART} cards at most")
    places = np.zeros((_SHOWN + 3 * _PARTS, 1 << _PART), np.int64)
    for at, card in enumerate(order):
        places[TALON_CARD, at] = card
        places[TALON_PLACE, card.bit_length() - 1] = 1 << at
    parts = places[TALON_CARD, : _PARTS * _PART].reshape(_PARTS, _PART)
    places[_SHOWN:] = np.einsum("ap,npf->anf", parts, _IS_SHOWN).reshape(3 * _PARTS, -1)
    numbers = reach(len(order), waste, view.draw)
    drawable = sum([card for at, card in enumerate(order, 1) if numbers >> at & 1])
    talon = (1 << len(order)) - 1
    return RolloutState(foundation, up, anchors, sum(view.buried), talon, drawable), places


@inlined
def plays(state: RolloutState) -> tuple[int, int]:
    """The cards that can go to a column, and those that can go to a foundation."""
    return legal_plays(state.foundation, state.up, state.anchors, state.drawable)


@inlined
def after(state: RolloutState, card: int, rises: bool, places: Numbers, draw: int) -> RolloutState:
    """`state` after one of its `plays`. A card that this uncovers waits for `turned_up`."""
    foundation, up, anchors, covers, talon, drawable = state
    if not card & (foundation | up):
        place = places[TALON_PLACE, number(card)]
        talon ^= place
        drawable = drawable ^ card if draw == 1 else drawable_from(talon, talon & place - 1, places)
    if rises:
        return RolloutState(
            foundation | card, up & ~card, anchors & ~card, covers & ~card, talon, drawable
        )
    return RolloutState(
        foundation & ~card, up | card, anchors & ~card, covers & ~card, talon, drawable
    )


@inlined
def turned_up(state: RolloutState, cover: int, places: Numbers) -> RolloutState:
    """`state` with the card that lay under `cover` face up."""
    foundation, up, anchors, covers, talon, drawable = state
    card = places[BENEATH, number(cover)]
    if places[DEPTH, number(card)]:
        return RolloutState(foundation, up | card, anchors | card, covers | card, talon, drawable)
    return RolloutState(foundation, up | card, anchors | card & ~KINGS, covers, talon, drawable)


@inlined
def put_state(rows: Numbers, at: int, state: RolloutState) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5] = state


@inlined
def state_in(rows: Numbers, at: int) -> RolloutState:
    return RolloutState(
        rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5]
    )


@inlined
def drawable_from(talon: int, waste: int, places: Numbers) -> int:
    """What drawing three at a time reaches, when the places in `waste` have been drawn."""
    cards = every_third(talon, places)
    if size(waste) % 3:
        cards |= every_third(talon & ~waste, places) | _last_card(waste, places)
    return cards


@inlined
def every_third(stock: int, places: Numbers) -> int:
    """The cards that one pass through these places shows. Tables spare the hottest loop."""
    cards = _last_card(stock, places) if stock else 0
    for part in range(_PARTS):
        drawn = size(stock & (1 << _PART * part) - 1)
        cards |= int(places[_SHOWN + 3 * part + drawn % 3, stock >> _PART * part & _FULL_PART])
    return cards


@inlined
def _last_card(stock: int, places: Numbers) -> int:
    return int(places[TALON_CARD, number(highest(stock))])
