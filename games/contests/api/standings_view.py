"""A contest's table. Many people poll it, so an unchanged one costs little."""

import hashlib
from bisect import bisect_right
from typing import Any
from uuid import UUID

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from games.contests.api.contest_views import contest_operation
from games.contests.api.requests import StandingsQuery
from games.contests.api.responses import rows_json
from games.contests.api.schemas import StandingsSerializer
from games.contests.models import Contest
from games.contests.services.lookup import find_contest
from games.contests.standings import fingerprint, standings
from kosynka.http.limits.concurrency import expensive, one_at_a_time
from kosynka.http.paging import next_url, read_cursor
from kosynka.players.views import WorldView

_MANY_GAMES = 3000  # past this, a crowd of readers is turned away before it holds up moves
_HEADERS = [
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER, description="An earlier ETag."),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
]


class StandingsView(WorldView):
    @contest_operation(
        "get_standings",
        "Get a contest's standings",
        query=StandingsQuery,
        returns={200: StandingsSerializer, 304: None},
        parameters=_HEADERS,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who was dealt a round, best first."""
        contest, caller = find_contest(self.caller.world, id), self.caller
        state = (fingerprint(contest), caller.id, caller.has_key, sorted(self.query.items()))
        etag = f'"{hashlib.sha256(repr(state).encode()).hexdigest()[:32]}"'
        # A proxy that compresses the answer makes its tag weak.
        if {etag, f"W/{etag}", "*"} & set(parse_etags(request.headers.get("If-None-Match", ""))):
            return Response(status=304, headers={"ETag": etag})
        queue = expensive if contest.entrant_count * contest.rounds > _MANY_GAMES else one_at_a_time
        with queue("standings"):
            return Response(self._page(contest), headers={"ETag": etag})

    def _page(self, contest: Contest) -> dict[str, Any]:
        query, scope, player = self.query, f"standings:{contest.id}", self.caller.player
        rows, limit, start = standings(contest), query["limit"], 0
        mine = [at for at, row in enumerate(rows) if player and row.player_id == player.pk]
        if "cursor" in query:
            after = tuple(map(int, read_cursor(query["cursor"], scope)))
            start = bisect_right(rows, after, key=lambda row: row.order)
        elif "around" in query and mine:
            start = max(0, min(mine[0] - limit // 2, len(rows) - limit))
        shown, has_more = rows[start : start + limit], start + limit < len(rows)
        results = rows_json(contest, [*shown, *[rows[at] for at in mine]], self.caller)
        return {
            "results": results[: len(shown)],
            "next": next_url(self.request, shown[-1].order, scope) if has_more else None,
            "total": len(rows),
            "me": results[-1] if mine else None,
        }
