"""The earlier path of `games.rules.visibility`."""

from games.rules.visibility import VisibleBoard

__all__ = ["VisibleBoard"]
