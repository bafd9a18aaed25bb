"""The public name of the strong hints' choice."""

from games.solver.hints.monte_carlo import choose

__all__ = ["choose"]
