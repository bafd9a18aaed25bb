"""Seeded random numbers for compiled code. Numba's own generator is shared with other callers."""

from games.solver.jit import inlined


@inlined
def next_random(seed: int) -> tuple[int, int]:
    """A new seed and 31 random bits. The caller keeps the seed, so threads share nothing."""
    seed = seed * 6364136223846793005 + 1442695040888963407  # Knuth's MMIX generator
    return seed, seed >> 33 & 0x7FFFFFFF
