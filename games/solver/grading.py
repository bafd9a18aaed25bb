"""The former name of `games.solver.difficulty`."""

from games.solver.difficulty import grade

__all__ = ["grade"]
