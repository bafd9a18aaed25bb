"""Finding the useful plans, as outlines: their plays, without the draws and the hops.

Under a pass limit a draw may bury a card for good, and so is a choice too.
"""

import heapq
from collections import deque
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from games.rules.bitboards import DECK, members
from games.rules.hints.state import GOES_UP, State, View, after, after_draw, card_of, plays

Outline = tuple[int, ...]
DRAWING: Outline = ()  # under a pass limit a draw is a choice of its own, with no play

# Budgets, in states visited. The long one is spent only while nothing useful has been found.
TURN_UP_BUDGET = 600
SHORT_BUDGET = 3_000
LONG_BUDGET = 60_000
INDIRECT_BUDGET = 60
PROOF_BUDGET = 1_500  # for showing that progress is still possible after one choice


class Findings(NamedTuple):
    """Outlines to choose among. `stuck` when it is proven that there is none."""

    outlines: list[Outline]
    stuck: bool = False


def find_outlines(view: View) -> Findings:
    """The useful outlines. With no pass limit they turn a card up, or raise the foundations."""
    if view.state.turn_overs_left is not None:
        return _limited_outlines(view)
    if view.buried and (outlines := [way for way, state in _direct_outlines(view) if not state]):
        return Findings(outlines)
    return _search_everything(view)


def _direct_outlines(view: View) -> Iterator[tuple[Outline, State | None]]:
    """The outlines in which each play is made possible by the one before it, shortest first.

    Each comes with the state that it reaches, or with None if it turns a card up.

    Any other play can wait until a new card has been seen. The exception is a talon card with
    draw three and no limit: taking another first may put it out of reach.
    """
    start, draw = view.state, view.draw
    turn_ups = _turn_up_plays(view)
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


def _search_everything(view: View) -> Findings:
    """The nearest outlines to a turn-up if there are any, otherwise one to the highest foundations.

    It aims at the highest foundations, and not just at raising one card, or the hints would send
    a card that they had brought down straight back up.
    """
    start, buried, draw, *_ = view
    turn_ups = _turn_up_plays(view)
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


def _turn_up_plays(view: View) -> int:
    covers = sum(view.buried)
    return covers | covers << GOES_UP


def _limited_outlines(view: View) -> Findings:
    """Outlines that turn a card up or end by taking the waste's card, and then the draw.

    Raising a column's card can wait for as long as there is a draw to make. Once the stock is
    known, a choice is offered only if it leaves a way to turn a card up or to raise one.
    """
    start = view.state
    can_draw = bool(view.unseen or after_draw(start, view.draw))
    # On a last pass with the stock used up, only the waste's top card can be played. Pretending
    # that this is such a pass leaves out the plays that need a draw first.
    without_draws = start._replace(talon=start.talon[: start.waste], turn_overs_left=0)
    reached: dict[Outline, State | None] = {(): without_draws}
    outlines = []
    for outline, state in _direct_outlines(view._replace(state=without_draws)):
        reached[outline] = state
        before = reached[outline[:-1]] or without_draws
        if not state or state.waste < before.waste or (not can_draw and _is_higher(state, start)):
            outlines.append(outline)
    outlines += _indirect_outlines(view, without_draws, {card_of(way[-1]) for way in outlines})
    if can_draw:
        outlines.append(DRAWING)
    if view.unseen:
        return Findings(outlines)

    dead: set[State] = set()
    if useful := [outline for outline in outlines if _allows_progress(view, outline, dead)]:
        return Findings(useful)
    outlines, stuck = _search_everything(view)
    return Findings(outlines[:1], stuck)


def _indirect_outlines(view: View, without_draws: State, chosen: set[int]) -> Iterator[Outline]:
    """An outline of any plays for each cover, and the waste's card, that is not `chosen` yet.

    With no limit these are needed only as a last resort. Here the next draw may bury their cards.
    """
    goals = {*view.buried, *without_draws.talon[-1:]}
    queue: list[tuple[State, Outline]] = [(without_draws, ())]
    visited = {without_draws}
    for state, outline in queue:
        for play in members(plays(state, view.draw)):
            card = card_of(play)
            if card in goals:
                if card not in chosen:
                    chosen.add(card)
                    yield (*outline, play)
            elif (
                len(visited) < INDIRECT_BUDGET
                and (end := after(state, play, view.draw)) not in visited
            ):
                visited.add(end)
                queue.append((end, (*outline, play)))


def _allows_progress(view: View, outline: Outline, dead: set[State]) -> bool:
    """Whether progress is found after `outline`. `dead` collects the states that have none."""
    start, draw, turn_ups = view.state, view.draw, _turn_up_plays(view)
    if outline and outline[-1] & turn_ups:
        return True
    end = reduce(lambda state, play: after(state, play, draw), outline, start)
    if outline == DRAWING:
        end = after_draw(start, draw) or start
    queue, visited = [end], {end}
    for state in queue:
        allowed = plays(state, draw)
        if allowed & turn_ups or _is_higher(state, start):
            return True
        if len(visited) > PROOF_BUDGET:
            return False
        for play in members(allowed):
            reached = after(state, play, draw)
            if reached not in visited and reached not in dead:
                visited.add(reached)
                queue.append(reached)
    dead |= visited
    return False


def _is_higher(state: State, start: State) -> bool:
    return state.foundation.bit_count() > start.foundation.bit_count()
