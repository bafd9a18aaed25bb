"""Games as CSV. No column holds a card."""

from typing import Any

from django.db.models import Case, F, QuerySet, Value, When
from django.http import StreamingHttpResponse
from django.utils import timezone

from games.models import Game, Unranked
from kosynka.panel.spreadsheets import csv_response

_GAME_COLUMNS = (
    *("id", "player_id", "username", "status", "draw", "kind", "moves", "undos", "hints"),
    *("elapsed_ms", "pauses", "plausible", "unranked_reason"),
    *("created_at", "started_at", "ended_at"),
)


def games_csv(games: QuerySet[Game]) -> StreamingHttpResponse:
    reason = Case(When(disqualified=True, then=Value(Unranked.DISQUALIFIED)), default=F("forfeit"))
    derived: dict[str, Any] = {"username": F("player__username"), "unranked_reason": reason}
    rows = games.values_list(*(derived.get(name, name) for name in _GAME_COLUMNS)).iterator()
    return csv_response(f"games-{timezone.now().date()}", _GAME_COLUMNS, rows)
