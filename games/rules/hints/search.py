"""Finding the useful plans, as outlines: their plays, without the draws and the hops."""

import heapq
from collections import deque
from typing import NamedTuple

from games.rules.bitboards import DECK, members, safe
from games.rules.hints.state import (
    GOES_UP,
    State,
    View,
    after,
    card_of,
    plays,
)

Outline = tuple[int, ...]

# Budgets, in states met. The long one is spent only while nothing useful has been found.
TURN_UP_BUDGET = 600
SHORT_BUDGET = 3_000
LONG_BUDGET = 60_000


class Findings(NamedTuple):
    """Outlines to choose among. `stuck` when it is proven that there is none."""

    outlines: list[Outline]
    stuck: bool = False


def find_outlines(view: View) -> Findings:
    """Outlines that each end by turning a card up, or with higher foundations than now."""
    foundation, up, *_ = view.state
    if rising := plays(view.state, view.draw) & (up & safe(foundation)) << GOES_UP:
        return Findings([(next(members(rising)),)])
    if view.buried and (outlines := _direct_turn_ups(view)):
        return Findings(outlines)
    return _search_everything(view)


def _direct_turn_ups(view: View) -> list[Outline]:
    """Outlines to a turn-up, shortest first, on which each play opens the way for the next.

    Any other play can wait until the new card has been seen. The exception is a talon card with
    draw three: taking another first may put it out of reach.
    """
    start, _, draw = view
    turn_ups = _turn_ups(view)
    outlines: list[Outline] = []
    met = {start}
    queue: deque[tuple[State, Outline, int, bool]] = deque([(start, (), 0, False)])
    while queue:
        state, outline, earlier, regrouped = queue.popleft()
        allowed = plays(state, draw)
        opened = allowed & ~earlier
        outlines += [(*outline, play) for play in members(opened & turn_ups)]
        if len(met) >= TURN_UP_BUDGET:
            continue
        for play in members((allowed if regrouped else opened) & ~turn_ups):
            reached = after(state, play, draw)
            if reached not in met:
                met.add(reached)
                regroups = draw > 1 and reached.talon is not state.talon
                queue.append((reached, (*outline, play), allowed, regroups))
    return outlines


def _search_everything(view: View) -> Findings:
    """The nearest outlines to a turn-up if there are any, otherwise one to the highest foundations.

    Aiming past the first card that can go up keeps a card just brought down from going back.
    """
    start, buried, draw = view
    turn_ups = _turn_ups(view)
    outlines: list[Outline] = []
    best: Outline = ()
    budget = LONG_BUDGET
    most = start.foundation.bit_count()
    met = {start}
    queue: list[tuple[int, int, State, Outline]] = [(0, 0, start, ())]
    while queue and most < DECK.bit_count() and len(met) < budget:
        _, _, state, outline = heapq.heappop(queue)
        allowed = plays(state, draw)
        if allowed & turn_ups:
            outlines += [(*outline, play) for play in members(allowed & turn_ups)]
            budget = min(budget, len(met) + TURN_UP_BUDGET // 2)
            continue
        for play in members(allowed):
            reached = after(state, play, draw)
            if reached in met:
                continue
            met.add(reached)
            collected = reached.foundation.bit_count()
            if collected > most:
                best, most, budget = (*outline, play), collected, min(budget, SHORT_BUDGET)
            # With every card face up the goal is the win, too far off to go breadth first.
            distance = 0 if buried else 2 * (len(reached.talon) - collected)
            heapq.heappush(queue, (len(outline) + distance, len(met), reached, (*outline, play)))
    if outlines or best:
        return Findings(outlines or [best])
    return Findings([], stuck=not queue)


def _turn_ups(view: View) -> int:
    covers = sum(view.buried)
    return covers | covers << GOES_UP


def talon_cards(view: View, outline: Outline) -> list[int]:
    """The cards that `outline` takes from the talon, in order."""
    return [card for card in dict.fromkeys(map(card_of, outline)) if card in view.state.talon]
