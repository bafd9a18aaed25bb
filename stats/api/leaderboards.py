"""`leaderboards/{metric}/`: its query, its answer and its view."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.paging import next_url, read_cursor
from kosynka.http.problems import Code, Problem
from kosynka.http.times import rfc3339
from kosynka.http.views import operation
from kosynka.players.applications.groups import group_players
from kosynka.players.responses import PLAYER_EXAMPLE, PlayerSerializer, player_json
from kosynka.players.views import WorldView
from stats.api.requests import LeaderboardQuery
from stats.leaderboards import Leaderboard, Metric, Period, with_id
from stats.ranking import Ranking, Row, SortKey
from stats.selection import Selection

_ROW_EXAMPLE = {
    "rank": 1,
    "player": PLAYER_EXAMPLE,
    "value": 93000,
    "achieved_at": "2026-12-24T10:01:36.000Z",
}


class LeaderboardRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal values share a rank: 1, 2, 2, 4.")
    player = PlayerSerializer()
    value = serializers.IntegerField(help_text="Wins, milliseconds, moves or points.")
    achieved_at = serializers.DateTimeField(help_text="Within a rank, the earlier is listed first.")


@extend_schema_serializer(
    examples=[
        OpenApiExample(
            "Best times", {"results": [_ROW_EXAMPLE], "next": None, "total": 1, "me": _ROW_EXAMPLE}
        )
    ]
)
class LeaderboardSerializer(serializers.Serializer[Any]):
    results = LeaderboardRowSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    total = serializers.IntegerField(help_text="The players on this leaderboard.")
    me = LeaderboardRowSerializer(allow_null=True, help_text="The caller's own row, if any.")


class LeaderboardView(WorldView):
    @operation(
        "get_leaderboard",
        "Get a leaderboard",
        query=LeaderboardQuery,
        returns={200: LeaderboardSerializer},
        problems=[Code.NOT_FOUND],
        tag="statistics",
        parameters=[OpenApiParameter("metric", str, OpenApiParameter.PATH, enum=Metric.values)],
    )
    def get(self, request: Request, metric: str) -> Response:
        """Ranked wins, with a plausible clock for `time` and `score`; `bank` sums Vegas games.

        It is the leaderboard of the key's or the token's world, and with neither the public one.
        """
        query, player = self.query, self.caller.player
        leaderboard = self._asked_for(metric)
        around = "around" in query and "cursor" not in query  # `next` carries on from there
        if around and player is None:
            if self.caller.has_key:  # a 401 would tell it that its key is bad
                raise Problem(Code.FORBIDDEN, _("Name the player for “around” in Kosynka-Player."))
            raise Problem(Code.UNAUTHENTICATED, _("The page around you needs your token."))
        if "group" in query:
            group_players(self.caller, query["group"])  # or a 404
        scope, after = _scope(leaderboard), None
        if "cursor" in query:
            # The cursor names its leaderboard, so that paging through today's survives midnight.
            key, position = read_cursor(query["cursor"], scope)
            named, after = with_id(int(key)) or leaderboard, SortKey.from_text(position)
            if "date" in query and named != leaderboard:
                raise Problem.invalid({"cursor": [_("This cursor belongs to another date.")]})
            leaderboard = named
        if "group" in query or "players" in query:
            ranking: Ranking = Selection(leaderboard, query.get("group"), query.get("players"))
        else:
            ranking = Ranking(leaderboard)
        me = player and ranking.row_of(player)
        if me and around:
            page = ranking.page_around(me, query["limit"])
        else:
            page = ranking.page(query["limit"], after)
        # Someone may have won between the two reads, and `me` should agree with the page.
        me = me and next((row for row in page.rows if row.player == player), me)
        return Response(
            {
                "results": [self._row_json(row) for row in page.rows],
                "next": page.next and next_url(request, [ranking.id, page.next.to_text()], scope),
                "total": page.total,
                "me": me and self._row_json(me),
            }
        )

    def _asked_for(self, metric: str) -> Leaderboard:
        if metric not in Metric.values:
            names = ", ".join(Metric.values)
            raise Problem(Code.NOT_FOUND, _("The leaderboards are: %s.") % names)
        names_given = "draw", "period", "date", "clean", "passes"
        draw, period, day, clean, passes = map(self.query.get, names_given)
        leaderboard = Leaderboard.of(metric, draw, period, day, clean, passes, self.caller.world)
        if passes not in (None, leaderboard.passes):
            message = _("Vegas has one pass in draw one, and three in draw three.")
            raise Problem.invalid({"passes": [message]})
        return leaderboard

    def _row_json(self, row: Row) -> dict[str, Any]:
        return {
            "rank": row.rank,
            "player": player_json(row.player, self.caller),
            "value": row.value,
            "achieved_at": rfc3339(row.achieved_at),
        }


def _scope(leaderboard: Leaderboard) -> str:
    """What a cursor is good for: all but the date. Clients hold cursors, so this text is fixed."""
    metric, draw, period, _start, clean, passes, world = leaderboard
    digits = f"{list(Period).index(period) or ''}{draw}{clean:d}{list(Metric).index(metric)}"
    return " ".join(str(part) for part in (digits, passes, world) if part)
