"""The stock's reach, for compiled code: `games.rules.talon` in closed form.

A talon has `count` cards, `waste` of them drawn. Its cards are numbered from one in drawing order,
so card number `n` plays when the waste holds `n`. A set of numbers has a bit for each.
"""

from games.solver.jit import inlined

_EVERY_THIRD = 0x1249249249249249


@inlined
def shown(count: int, waste: int, draw: int) -> int:
    """The numbers that play now, or will in the rest of this pass."""
    last = 1 << count
    return ((_EVERY_THIRD if draw == 3 else -1) << waste & last - 1 | last) & ~1


@inlined
def reach(count: int, waste: int, draw: int) -> int:
    """The numbers that this pass or the next one shows. Later passes add nothing."""
    return shown(count, waste, draw) | shown(count, 0, draw)


@inlined
def draws_to(count: int, waste: int, wanted: int, draw: int) -> int:
    """The draws and the turn-over that bring a number within `reach` to the top of the waste."""
    if shown(count, waste, draw) >> wanted & 1:
        return draws_through(wanted - waste, draw)
    return draws_through(count - waste, draw) + 1 + draws_through(wanted, draw)


@inlined
def draws_through(cards: int, draw: int) -> int:
    return cards if draw == 1 else (cards + 2) // 3
