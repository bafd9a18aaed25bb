"""Finding the useful plans, as outlines: their plays, without the draws and the hops."""

import heapq
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.bitboards import DECK, members
from games.rules.hints.state import (
    GOES_UP,
    State,
    View,
    after,
    card_of,
    plays,
)

Outline = tuple[int, ...]
DRAWING: Outline = ()  # under a pass limit a draw is a choice of its own, with no play

# Budgets, in states visited. The long one is spent only while nothing useful has been found.
TURN_UP_BUDGET = 600
SHORT_BUDGET = 3_000
LONG_BUDGET = 60_000


class Findings(NamedTuple):
    """Outlines to choose among. `stuck` when it is proven that there is none."""

    outlines: list[Outline]
    stuck: bool = False


def find_outlines(view: View) -> Findings:
    """With no pass limit: outlines that end by turning a card up, or with higher foundations."""
    if view.buried and (outlines := [way for way, state in direct_outlines(view) if not state]):
        return Findings(outlines)
    return search_everything(view)


def direct_outlines(view: View) -> Iterator[tuple[Outline, State | None]]:
    """The outlines in which each play is made possible by the one before it, shortest first.

    Each comes with the state that it reaches, or with None if it turns a card up.

    Any other play can wait until a new card has been seen. The exception is a talon card with
    draw three and no limit: taking another first may put it out of reach.
    """
    start, draw = view.state, view.draw
    turn_ups = turn_up_plays(view)
    can_regroup = draw > 1 and start.turn_overs_left is None
    visited = {start}
    queue: deque[tuple[State, Outline, int, bool]] = deque([(start, (), 0, False)])
    while queue:
        state, outline, earlier, regrouped = queue.popleft()
        allowed = plays(state, draw)
        opened = allowed & ~earlier
        for play in members(opened & turn_ups):
            yield (*outline, play), None
        if len(visited) >= TURN_UP_BUDGET:
            continue
        for play in members((allowed if regrouped else opened) & ~turn_ups):
            reached = after(state, play, draw)
            if reached not in visited:
                visited.add(reached)
                regroups = can_regroup and reached.talon is not state.talon
                queue.append((reached, (*outline, play), allowed, regroups))
                yield (*outline, play), reached


def search_everything(view: View) -> Findings:
    """The nearest outlines to a turn-up if there are any, otherwise one to the highest foundations.

    It aims at the highest foundations, and not just at raising one card, or the hints would send
    a card that they had brought down straight back up.
    """
    start, buried, draw, *_ = view
    turn_ups = turn_up_plays(view)
    outlines: list[Outline] = []
    best: Outline = ()
    budget = LONG_BUDGET
    most = start.foundation.bit_count()
    visited = {start}
    queue: list[tuple[int, int, State, Outline]] = [(0, 0, start, ())]
    while queue and most < DECK.bit_count() and len(visited) < budget:
        _, _, state, outline = heapq.heappop(queue)
        allowed = plays(state, draw)
        if allowed & turn_ups:
            outlines += [(*outline, play) for play in members(allowed & turn_ups)]
            budget = min(budget, len(visited) + TURN_UP_BUDGET // 2)
            continue
        for play in members(allowed):
            reached = after(state, play, draw)
            if reached in visited:
                continue
            visited.add(reached)
            collected = reached.foundation.bit_count()
            if collected > most:
                best, most, budget = (*outline, play), collected, min(budget, SHORT_BUDGET)
            # With every card face up the goal is a win, too far away for a breadth-first search.
            distance = 0 if buried else 2 * (len(reached.talon) - collected)
            heapq.heappush(
                queue, (len(outline) + distance, len(visited), reached, (*outline, play))
            )
    if outlines or best:
        return Findings(outlines or [best])
    return Findings([], stuck=not queue)


def turn_up_plays(view: View) -> int:
    covers = sum(view.buried)
    return covers | covers << GOES_UP


def talon_cards(view: View, outline: Outline) -> list[int]:
    """The cards that `outline` takes from the talon, in order."""
    return [card for card in dict.fromkeys(map(card_of, outline)) if card in view.state.talon]
