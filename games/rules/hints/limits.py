"""The choices under a pass limit, where a draw may bury a card for good and so is a choice too."""

from collections.abc import Iterator
from functools import reduce

from games.rules.bitboards import members
from games.rules.hints.search import (
    DRAWING,
    Findings,
    Outline,
    direct_outlines,
    search_everything,
    turn_up_plays,
)
from games.rules.hints.state import State, View, after, after_draw, card_of, plays

# Budgets, in states visited.
INDIRECT_BUDGET = 60
PROOF_BUDGET = 1_500  # for showing that progress is still possible after one choice


def find_limited_outlines(view: View) -> Findings:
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
    for outline, state in direct_outlines(view._replace(state=without_draws)):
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
    outlines, stuck = search_everything(view)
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
    start, draw, turn_ups = view.state, view.draw, turn_up_plays(view)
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
