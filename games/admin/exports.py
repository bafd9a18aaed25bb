"""Games as CSV. No column holds a card."""

from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from games.models import Game
from kosynka.panel.paging import in_batches
from kosynka.panel.spreadsheets import csv_response

_COLUMNS = (
    *("id", "player_id", "username", "status", "draw", "kind", "moves", "undos", "hints"),
    *("elapsed_ms", "pauses", "plausible", "unranked_reason"),
    *("created_at", "started_at", "ended_at"),
    *("display_name", "application_id", "passes", "scoring", "score", "unranked_detail"),
    *("contest_id", "round", "external_id", "rated", "luck"),
)
_PATHS = {
    **{
        name: f"player__{name}"
        for name in ("username", "display_name", "application_id", "external_id")
    },
    **{name: f"deal__{name}" for name in ("contest_id", "round")},
}
_RANKING = ("unranked_reason", "unranked_detail")
_STORED = [name for name in _COLUMNS if name not in _RANKING]
_in_order = itemgetter(*map([*_STORED, *_RANKING].index, _COLUMNS))
# The fields that `Game.why_unranked` reads.
_CAUSES = ("forfeit", "disqualified", "too_fast", "is_contest", "is_practice")


def games_csv(games: QuerySet[Game]) -> StreamingHttpResponse:
    return csv_response(f"games-{timezone.now().date()}", _COLUMNS, _rows(games))


def _rows(games: QuerySet[Game]) -> Iterator[tuple[object, ...]]:
    for values in in_batches(games, [*(_PATHS.get(name, name) for name in _STORED), *_CAUSES]):
        yield _in_order(values[: len(_STORED)] + _ranking(values[len(_STORED) :]))


@cache
def _ranking(causes: tuple[object, ...]) -> tuple[str | None, str | None]:
    return Game(**dict(zip(_CAUSES, causes, strict=True))).why_unranked()
