"""A contest's standings. Many people poll them, so unchanged ones get a cheap 304."""

import hashlib
from bisect import bisect_right
from typing import Any
from uuid import UUID

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.contests.api.requests import StandingsQuery
from games.contests.api.responses import rows_json
from games.contests.api.schemas import StandingsSerializer
from games.contests.api.views import contest_operation
from games.contests.models import Contest
from games.contests.services.lookup import find_contest
from games.contests.standings import fingerprint, standings
from kosynka.http.limits.concurrency import expensive, one_at_a_time
from kosynka.http.paging import next_url, read_cursor
from kosynka.http.requests import parse_query
from kosynka.players.views import CallerView

_MANY_GAMES = 3000  # readers of larger standings count against the concurrency limit
_HEADERS = [
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER, description="An earlier ETag."),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
]


class StandingsView(CallerView):
    permission_classes = [AllowAny]

    @contest_operation(
        "get_standings",
        "Get a contest's standings",
        query=StandingsQuery,
        returns={200: StandingsSerializer, 304: None},
        parameters=_HEADERS,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who was dealt a round, best first."""
        query = parse_query(request, StandingsQuery)
        contest, caller = find_contest(self.caller.world, id), self.caller
        state = (fingerprint(contest, caller.has_key), caller.id, query)
        etag = f'"{hashlib.sha256(repr(state).encode()).hexdigest()[:32]}"'
        # A proxy that compresses the answer makes its tag weak.
        if {etag, f"W/{etag}", "*"} & set(parse_etags(request.headers.get("If-None-Match", ""))):
            return Response(status=304, headers={"ETag": etag})
        is_large = contest.entrant_count * contest.rounds > _MANY_GAMES
        with (expensive if is_large else one_at_a_time)("standings"):
            return Response(self._page(contest, query), headers={"ETag": etag})

    def _page(self, contest: Contest, query: StandingsQuery.Input) -> dict[str, Any]:
        scope, player = f"standings:{contest.id}", self.caller.player
        rows, limit, start = standings(contest), query.limit, 0
        mine = [at for at, row in enumerate(rows) if player and row.player_id == player.pk]
        if query.cursor:
            after = tuple(map(int, read_cursor(query.cursor, scope)))
            start = bisect_right(rows, after, key=lambda row: row.order)
        elif query.around and mine:
            start = max(0, min(mine[0] - limit // 2, len(rows) - limit))
        shown, has_more = rows[start : start + limit], start + limit < len(rows)
        results = rows_json(contest, [*shown, *[rows[at] for at in mine]], self.caller)
        return {
            "results": results[: len(shown)],
            "next": next_url(self.request, shown[-1].order, scope) if has_more else None,
            "total": len(rows),
            "me": results[-1] if mine else None,
        }
