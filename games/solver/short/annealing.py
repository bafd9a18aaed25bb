"""Making an outline short in real moves, by simulated annealing.

The search treats draws as free and raises cards only to bring them down again. Here an outline is
changed at random and played through; a change stays if it still wins and is not much longer.
"""

from collections.abc import Sequence

import numpy as np

from games.rules.bitboards import DECK, FIRST_TWINS, hosts, size, with_twins
from games.solver.jit import compiled, inlined, next_random
from games.solver.positions import Layout, Numbers, placed_cards
from games.solver.short.state import State, after, in_reach, plays, uncovered
from games.solver.solution import CARD_NUMBER, TO_FIRST_TWIN, TO_SECOND_TWIN

_ANY_COST = 1 << 30
_MOST_PUT_OFF = 12  # plays that wait until they can be made


def annealed(
    layout: Layout, start: State, outline: Sequence[int], tries: int
) -> tuple[int, list[int]]:
    """The move count and outline of the shortest win found. The first try is `outline` itself."""
    # Rows for the best outline, the current one, a changed one and that one as it was played.
    outlines = np.zeros((4, 2 * len(outline) + 1), np.int64)
    outlines[:, : len(outline)] = outline
    moves, length = _anneal(layout, start, outlines, len(outline), tries)
    return moves, outlines[0, :length].tolist()


@compiled
def _anneal(
    layout: Layout, start: State, outlines: Numbers, length: int, tries: int
) -> tuple[int, int]:
    """Leave the best outline in the first row of `outlines`, and return its moves and length."""
    best, current, changed, played = outlines[0], outlines[1], outlines[2], outlines[3]
    best_length = changed_length = length
    best_cost = cost = _ANY_COST
    seed = length
    for tried in range(tries):
        seed, bits = next_random(seed)
        # The temperature: a change that adds this many moves is kept one time in three. It is
        # higher in draw three, where winning outlines are fewer and further apart.
        temperature = layout.draw * (1 - tried / tries)
        allowed = cost - int(temperature * np.log((bits + 1) / 2**31))
        new_cost, new_length = _move_count(layout, start, changed[:changed_length], played, allowed)
        if new_length:
            current, played, cost, length = played, current, new_cost, new_length
        if cost < best_cost:
            best_cost, best_length = cost, length
            for at in range(length):
                best[at] = current[at]
        changed_length, seed = _change(current[:length], changed, seed)
    return best_cost, best_length


@inlined
def _change(outline: Numbers, changed: Numbers, seed: int) -> tuple[int, int]:
    """Copy `outline` with one play dropped, added, moved or redirected.

    Returns the copy's length, and the next seed.
    """
    seed, first = next_random(seed)
    seed, second = next_random(seed)
    kind, source, target = first % 16, first // 16 % len(outline), second % len(outline)
    play = outline[source]
    if kind < 3:
        target = -1
    elif kind < 4:
        # Send a card to a column on its way up: that may save a pass through the stock.
        if len(outline) + 1 < len(changed):
            play, source = play & CARD_NUMBER | TO_FIRST_TWIN, -1
    elif kind < 5 and play >= TO_FIRST_TWIN:
        play, target = play ^ (TO_FIRST_TWIN | TO_SECOND_TWIN), source
    elif kind < 10:
        target = min(max(source + target % 25 - 12, 0), len(outline) - 1)
    length = 0
    for at in range(len(outline)):
        if at == target:
            changed[length] = play
            length += 1
        if at != source:
            changed[length] = outline[at]
            length += 1
    return length, seed


@inlined
def _move_count(
    layout: Layout, state: State, outline: Numbers, played: Numbers, allowed: int
) -> tuple[int, int]:
    """The real moves that `outline` takes, and how many plays it wrote to `played`.

    A play that cannot be made yet is put off until it can, and one that changes nothing is
    dropped. Unless the outline wins within `allowed` moves, both numbers are 0.
    `outline` is overwritten.
    """
    # The plays that are put off gather at the front of `outline`.
    length = read = put_off = at = 0
    while state.foundation != DECK:
        if at == put_off:
            if read == len(outline) or put_off > _MOST_PUT_OFF:
                return 0, 0
            outline[at] = outline[read]
            read += 1
            put_off += 1
        play = outline[at]
        card, rises = 1 << (play & CARD_NUMBER), play < TO_FIRST_TWIN

        if not card & (state.foundation if rises else placed_cards(*state[:2])):
            free, drawable = uncovered(state), card & state.unmoved & layout.ordered
            if drawable:
                earlier = size(state.unmoved & layout.earlier[play & CARD_NUMBER])
                drawable *= in_reach(layout, state) >> earlier + 1 & 1
            layable, raisable = plays(state, free, drawable)
            if not card & (raisable if rises else layable):
                at += 1
                continue
            state = after(layout, state, free, play if rises else _on_free_twin(play, free))
            played[length] = play
            length += 1
            if state.moves + size(DECK & ~state.foundation) > allowed:
                return 0, 0

        put_off -= 1
        for later in range(at, put_off):
            outline[later] = outline[later + 1]
        at = 0
    return state.moves, length


@inlined
def _on_free_twin(play: int, free: int) -> int:
    """An outline only prefers a twin: the other serves if that one is covered."""
    free &= with_twins(hosts(1 << (play & CARD_NUMBER)))
    takes_second = free & ~FIRST_TWINS != 0 and (play >= TO_SECOND_TWIN or not free & FIRST_TWINS)
    return play & CARD_NUMBER | (TO_SECOND_TWIN if takes_second else TO_FIRST_TWIN)
