"""`leaderboards/{metric}/`: its query, its answer and its view."""

from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules import DRAWS
from kosynka.http.paging import PageQuery, next_url, read_cursor
from kosynka.http.problems import Code, Problem
from kosynka.http.requests import OneOfField
from kosynka.http.times import rfc3339
from kosynka.http.views import PublicView, operation
from kosynka.players.models import Player
from kosynka.players.responses import PLAYER_EXAMPLE, PlayerSerializer, player_json
from stats import ranking
from stats.leaderboards import Leaderboard, Metric, Period

_ROW_EXAMPLE = {
    "rank": 1,
    "player": PLAYER_EXAMPLE,
    "value": 93000,
    "achieved_at": "2026-12-24T10:01:36.000Z",
}


class LeaderboardQuery(PageQuery):
    draw = OneOfField(DRAWS, default=1, help_text="Each draw mode has its own boards.")
    period = OneOfField(
        Period.values,
        default=Period.ALL.value,
        help_text="By the UTC time of the win; weeks start on Monday. "
        "`daily`: the wins on one day's daily deal, made within that day.",
    )
    date = serializers.DateField(
        required=False,
        help_text="A day in the period; today if absent.",
        error_messages={"invalid": gettext_lazy("Not a date. Write it like 2026-12-24.")},
    )
    clean = serializers.BooleanField(
        default=False,
        help_text="Only wins with no undo or hint.",
        error_messages={"invalid": gettext_lazy("Must be true or false.")},
    )
    around = OneOfField(
        ["me"],
        required=False,
        help_text="The page around the caller, or the top if they are not on this board. "
        "Needs a token.",
    )


class LeaderboardRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal values share a rank: 1, 2, 2, 4.")
    player = PlayerSerializer()
    value = serializers.IntegerField(help_text="Wins, milliseconds or moves.")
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
    total = serializers.IntegerField(help_text="The players on this board.")
    me = LeaderboardRowSerializer(allow_null=True, help_text="The caller's own row, if any.")


class LeaderboardView(PublicView):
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
        """Counts ranked wins only; `time` also needs a plausible clock. Needs no token."""
        if metric not in Metric.values:
            names = ", ".join(Metric.values)
            raise Problem(Code.NOT_FOUND, _("The leaderboards are: %s.") % names)
        query, caller = self.query, cast(Player | None, request.user)
        around = "around" in query and "cursor" not in query  # `next` carries on from there
        if around and caller is None:
            raise Problem(Code.UNAUTHENTICATED, _("The page around you needs your token."))
        board = Leaderboard.of(
            metric, query["draw"], query["period"], query.get("date"), query["clean"]
        )
        scope = str(board._replace(start=None).key)
        after = None
        if "cursor" in query:
            # The cursor names its board, so that paging through today's survives midnight.
            key, position = read_cursor(query["cursor"], scope)
            if "date" in query and int(key) != board.key:
                raise Problem.invalid({"cursor": [_("This cursor belongs to another date.")]})
            board, after = Leaderboard.from_key(int(key)), ranking.Position.from_text(position)
        me = caller and ranking.row_of(board, caller)
        if me and around:
            page = ranking.page_around(board, me, query["limit"])
        else:
            page = ranking.page(board, query["limit"], after)
        # Someone may have won between the two reads, and `me` should agree with the page.
        me = me and next((row for row in page.rows if row.player == caller), me)
        return Response(
            {
                "results": [_row_json(row) for row in page.rows],
                "next": page.next and next_url(request, [board.key, page.next.to_text()], scope),
                "total": page.total,
                "me": me and _row_json(me),
            }
        )


def _row_json(row: ranking.Row) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "player": player_json(row.player),
        "value": row.value,
        "achieved_at": rfc3339(row.achieved_at),
    }
