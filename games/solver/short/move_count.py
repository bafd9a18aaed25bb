"""Counting the real moves of an outline, fast enough to try thousands."""

from games.rules.bitboards import DECK, FIRST_TWINS, hosts, size, with_twins
from games.solver.jit import inlined
from games.solver.positions import Layout, Numbers, placed_cards
from games.solver.short.state import State, after, in_reach, plays, uncovered
from games.solver.solution import CARD_NUMBER, TO_FIRST_TWIN, TO_SECOND_TWIN

_MOST_PUT_OFF = 12


@inlined
def count_moves(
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
