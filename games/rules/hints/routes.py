"""Finding the useful plans. A route is a plan in outline: its plays, without draws and hops."""

import heapq
from collections import deque
from typing import NamedTuple

from games.rules.hints.layouts import (
    DECK,
    RAISED,
    Layout,
    View,
    after,
    card_of,
    members,
    plays,
    safe_cards,
)

Route = tuple[int, ...]

# Budgets, in layouts met. The long one is spent only while nothing useful has been found.
TURN_UP_BUDGET = 600
SHORT_BUDGET = 3_000
LONG_BUDGET = 60_000


class Findings(NamedTuple):
    """Routes to choose among. `stuck` when it is proven that there is none."""

    routes: list[Route]
    stuck: bool = False


def find_routes(view: View) -> Findings:
    """Routes that each end by turning a card up, or with more cards at home than now."""
    home, up, *_ = view.layout
    if safe := plays(view.layout, view.draw) & (up & safe_cards(home)) << RAISED:
        return Findings([(next(members(safe)),)])
    if view.buried and (routes := _direct_turn_ups(view)):
        return Findings(routes)
    return _search_everything(view)


def _direct_turn_ups(view: View) -> list[Route]:
    """Routes to a turn-up, shortest first, on which each play opens the way for the next.

    Any other play can wait until the new card has been seen. The exception is a talon card with
    draw three: taking another first may put it out of reach.
    """
    start, _, draw = view
    turn_ups = _turn_ups(view)
    routes: list[Route] = []
    met = {start}
    queue: deque[tuple[Layout, Route, int, bool]] = deque([(start, (), 0, False)])
    while queue:
        layout, route, earlier, regrouped = queue.popleft()
        allowed = plays(layout, draw)
        opened = allowed & ~earlier
        routes += [(*route, play) for play in members(opened & turn_ups)]
        if len(met) >= TURN_UP_BUDGET:
            continue
        for play in members((allowed if regrouped else opened) & ~turn_ups):
            reached = after(layout, play, draw)
            if reached not in met:
                met.add(reached)
                regroups = draw > 1 and reached.talon is not layout.talon
                queue.append((reached, (*route, play), allowed, regroups))
    return routes


def _search_everything(view: View) -> Findings:
    """The nearest routes to a turn-up if there are any, otherwise one to the highest foundations.

    Aiming past the first card that can go up keeps a card just brought down from going back.
    """
    start, buried, draw = view
    turn_ups = _turn_ups(view)
    routes: list[Route] = []
    best: Route = ()
    budget = LONG_BUDGET
    most = start.home.bit_count()
    met = {start}
    queue: list[tuple[int, int, Layout, Route]] = [(0, 0, start, ())]
    while queue and most < DECK.bit_count() and len(met) < budget:
        _, _, layout, route = heapq.heappop(queue)
        allowed = plays(layout, draw)
        if allowed & turn_ups:
            routes += [(*route, play) for play in members(allowed & turn_ups)]
            budget = min(budget, len(met) + TURN_UP_BUDGET // 2)
            continue
        for play in members(allowed):
            reached = after(layout, play, draw)
            if reached in met:
                continue
            met.add(reached)
            collected = reached.home.bit_count()
            if collected > most:
                best, most, budget = (*route, play), collected, min(budget, SHORT_BUDGET)
            # With every card face up the goal is the win, too far off to go breadth first.
            distance = 0 if buried else 2 * (len(reached.talon) - collected)
            heapq.heappush(queue, (len(route) + distance, len(met), reached, (*route, play)))
    if routes or best:
        return Findings(routes or [best])
    return Findings([], stuck=not queue)


def _turn_ups(view: View) -> int:
    covers = sum(view.buried)
    return covers | covers << RAISED


def talon_cards(view: View, route: Route) -> list[int]:
    """The cards that `route` takes from the talon, in order."""
    return [card for card in dict.fromkeys(map(card_of, route)) if card in view.layout.talon]
