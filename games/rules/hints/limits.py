"""The choices under a pass limit, where a draw may bury a card for good and so is a choice too."""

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
from games.rules.hints.state import State, View, after, after_draw, plays

PROOF_BUDGET = 1_500  # states, for showing that one choice still leads somewhere


def find_limited_outlines(view: View) -> Findings:
    """Outlines that turn a card up or end by taking the waste's card, and then the draw.

    Raising a column's card can wait for as long as there is a draw to make. Once the stock is
    known, a choice is offered only if it leaves a way to turn a card up or to raise one.
    """
    start = view.state
    can_draw = bool(view.unseen or after_draw(start, view.draw))
    # On a last pass with the stock used up, only the waste's top card plays.
    at_hand = start._replace(talon=start.talon[: start.waste], turn_overs_left=0)
    reached: dict[Outline, State | None] = {(): at_hand}
    outlines = []
    for outline, state in direct_outlines(view._replace(state=at_hand)):
        reached[outline] = state
        before = reached[outline[:-1]] or at_hand
        if not state or state.waste < before.waste or (not can_draw and _is_higher(state, start)):
            outlines.append(outline)
    if can_draw:
        outlines.append(DRAWING)
    if view.unseen:
        return Findings(outlines)

    dead: set[State] = set()
    if useful := [way for way in outlines if not reached[way] or _leads_on(view, way, dead)]:
        return Findings(useful)
    # What is left takes plays that do not open the way for each other, if anything is left.
    outlines, stuck = search_everything(view)
    return Findings(outlines[:1], stuck)


def _leads_on(view: View, outline: Outline, dead: set[State]) -> bool:
    """Whether progress is found after `outline`. `dead` gathers the states proved to have none."""
    start, draw, turn_ups = view.state, view.draw, turn_up_plays(view)
    end = reduce(lambda state, play: after(state, play, draw), outline, start)
    if outline == DRAWING:
        end = after_draw(start, draw) or start
    queue, met = [end], {end}
    for state in queue:
        allowed = plays(state, draw)
        if allowed & turn_ups or _is_higher(state, start):
            return True
        if len(met) > PROOF_BUDGET:
            return False
        for play in members(allowed):
            reached = after(state, play, draw)
            if reached not in met and reached not in dead:
                met.add(reached)
                queue.append(reached)
    dead |= met
    return False


def _is_higher(state: State, start: State) -> bool:
    return state.foundation.bit_count() > start.foundation.bit_count()
