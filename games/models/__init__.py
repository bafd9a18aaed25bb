from games.models.choices import (
    Action,
    Difficulty,
    Draw,
    Kind,
    Passes,
    ScoringChoice,
    Status,
    Unranked,
    UnrankedDetail,
)
from games.models.deals import Deal, before_day_end, secret_deals
from games.models.games import LOG_LIMIT, ORDINARY_PLACE, RANKED, Game
from games.models.moves import Entry, Move, PackedLog

__all__ = [
    "LOG_LIMIT",
    "ORDINARY_PLACE",
    "RANKED",
    "Action",
    "Deal",
    "Difficulty",
    "Draw",
    "Entry",
    "Game",
    "Kind",
    "Move",
    "PackedLog",
    "Passes",
    "ScoringChoice",
    "Status",
    "Unranked",
    "UnrankedDetail",
    "before_day_end",
    "secret_deals",
]
