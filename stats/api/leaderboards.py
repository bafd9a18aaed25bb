"""`leaderboards/{metric}/`: its query, its answer and its view."""

import datetime
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    extend_schema_field,
    extend_schema_serializer,
)
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules import DRAWS, PASSES
from kosynka.http.paging import PageQuery, next_url, read_cursor
from kosynka.http.problems import Code, Problem
from kosynka.http.requests import DateField, OneOfField, parse_query
from kosynka.http.responses import rfc3339
from kosynka.http.views import operation
from kosynka.players.applications.groups import GroupField, group_players
from kosynka.players.responses import PLAYER_EXAMPLE, PlayerSerializer, player_json
from kosynka.players.views import CallerView
from stats.leaderboards import Leaderboard, Period, with_id
from stats.metrics import RECORD_METRICS, Metric
from stats.ranking import Ranking, Row, Selection, SortKey
from stats.records import wins_at

MOST_PLAYERS = 100

_ROW_EXAMPLE = {
    "rank": 1,
    "player": PLAYER_EXAMPLE,
    "value": 93000,
    "achieved_at": "2026-12-24T10:01:36.000Z",
    "game": "0b9f6c1e-5a53-4c0e-9d55-3f1f0a8a2b77",
}
_EXAMPLE = {
    "results": [_ROW_EXAMPLE],
    "next": None,
    "total": 1,
    "me": _ROW_EXAMPLE,
    "starts_at": "2026-12-21T00:00:00.000Z",
    "ends_at": "2026-12-28T00:00:00.000Z",
}


@extend_schema_field(str)
class PlayerIdsField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> set[UUID]:
        words = str(data).replace(",", " ").split()
        if len(words) > MOST_PLAYERS:
            raise serializers.ValidationError(_("Give at most %d player ids.") % MOST_PLAYERS)
        try:
            return set(map(UUID, words))
        except ValueError:
            raise serializers.ValidationError(_("Give player ids with commas between.")) from None


class LeaderboardQuery(PageQuery):
    draw = OneOfField(DRAWS, default=1, help_text="Each draw mode has its own leaderboards.")
    period = OneOfField(
        Period.values,
        default=Period.ALL.value,
        help_text="By the time of the win, in the world's time zone. Weeks start on Monday. "
        "`daily`: the wins on one day's daily deal, made within that day. "
        "`skill` has only `all`, `month` and `week`.",
    )
    date = DateField(required=False, help_text="A day in the period; today if absent.")
    clean = serializers.BooleanField(
        default=False,
        help_text="Only wins with no undo or hint.",
        error_messages={"invalid": gettext_lazy("Must be true or false.")},
    )
    around = OneOfField(
        ["me"],
        required=False,
        help_text="The page around the caller, or the top if they are not on this leaderboard. "
        "Needs a token.",
    )
    passes = OneOfField(
        PASSES, required=False, help_text="A pass limit; without it, the games that have none."
    )
    group = GroupField(
        required=False,
        help_text="Only this group's players. Needs the key or a member's token.",
    )
    players = PlayerIdsField(
        required=False,
        help_text=f"Only these: up to {MOST_PLAYERS} player ids with commas between.",
    )

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        draw: int
        period: str
        clean: bool
        date: datetime.date | None = None
        around: str | None = None
        passes: int | None = None
        group: str | None = None
        players: set[UUID] | None = None

    @classmethod
    def read_query(cls, request: Request) -> Any:
        """A blank `players` is a list of no friends, which must not show the whole world."""
        nobody = {"players": set[UUID]()} if "players" in request.query_params else {}
        return nobody | super().read_query(request)


class LeaderboardRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal values share a rank: 1, 2, 2, 4.")
    player = PlayerSerializer()
    value = serializers.IntegerField(
        help_text="Wins, milliseconds, moves or points. On `skill`, 1,000 times `win_rate` "
        "less its margin."
    )
    achieved_at = serializers.DateTimeField(help_text="Within a rank, the earlier is listed first.")
    game = serializers.UUIDField(
        required=False, allow_null=True, help_text="On `time`, `moves` and `score`: that win."
    )
    games = serializers.IntegerField(required=False, help_text="On `skill`: the rated games.")
    win_rate = serializers.FloatField(
        required=False, help_text="On `skill`: the share of them won, with luck taken out."
    )


@extend_schema_serializer(examples=[OpenApiExample("Best times", _EXAMPLE)])
class LeaderboardSerializer(serializers.Serializer[Any]):
    results = LeaderboardRowSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    total = serializers.IntegerField(help_text="The players on this leaderboard.")
    me = LeaderboardRowSerializer(allow_null=True, help_text="The caller's own row, if any.")
    starts_at = serializers.DateTimeField(allow_null=True, help_text="Null for all time.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When the next period starts.")


class LeaderboardView(CallerView):
    permission_classes = [AllowAny]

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
        """Ranked wins, with a plausible clock for `time` and `score`.

        `bank` sums Vegas games, and `skill` ranks the players with ten rated games or more.
        With an application's key, or the token of one of its players, it is that application's
        leaderboard. Otherwise it is the public one.
        """
        query, player = parse_query(request, LeaderboardQuery), self.caller.player
        leaderboard = self._requested_leaderboard(metric, query)
        around = query.around and not query.cursor  # a cursor takes precedence
        if around and player is None:
            if self.caller.has_key:  # a 401 would suggest that the key is wrong
                raise Problem(Code.FORBIDDEN, _("Name the player for “around” in Kosynka-Player."))
            raise Problem(Code.UNAUTHENTICATED, _("The page around you needs your token."))
        if query.group:
            group_players(self.caller, query.group)  # raises a 404 if it is not the caller's
        scope, after = _scope(leaderboard), None
        if query.cursor:
            # The cursor names its leaderboard, so that paging through today's survives midnight.
            key, position = read_cursor(query.cursor, scope)
            named, after = with_id(int(key)) or leaderboard, SortKey.from_text(position)
            if query.date and named != leaderboard:
                raise Problem.invalid({"cursor": [_("This cursor belongs to another date.")]})
            leaderboard = named
        if query.group or query.players is not None:
            ranking: Ranking = Selection(leaderboard, query.group, query.players)
        else:
            ranking = Ranking(leaderboard)
        me = player and ranking.row_of(player)
        if me and around:
            page = ranking.page_around(me, query.limit)
        else:
            page = ranking.page(query.limit, after)
        # Someone may have won between the two reads, and `me` should agree with the page.
        me = me and next((row for row in page.rows if row.player == player), me)
        rows = self._rows_json(leaderboard, [*page.rows, me] if me else page.rows)
        starts_at, ends_at = leaderboard.bounds()
        return Response(
            {
                "results": rows[: len(page.rows)],
                "next": page.next and next_url(request, [ranking.id, page.next.to_text()], scope),
                "total": page.total,
                "me": me and rows[-1],
                "starts_at": rfc3339(starts_at),
                "ends_at": rfc3339(ends_at),
            }
        )

    def _requested_leaderboard(self, metric: str, query: LeaderboardQuery.Input) -> Leaderboard:
        if metric not in Metric.values:
            names = ", ".join(Metric.values)
            raise Problem(Code.NOT_FOUND, _("The leaderboards are: %s.") % names)
        passes, world = query.passes, self.caller.world
        leaderboard = Leaderboard.of(
            metric, query.draw, query.period, query.date, query.clean, passes, world
        )
        if query.period not in (periods := leaderboard.metric.formula.periods):
            message = _("This leaderboard's periods are: %s.") % ", ".join(periods)
            raise Problem.invalid({"period": [message]})
        if passes and not leaderboard.passes:
            raise Problem.invalid({"passes": [_("This leaderboard has no pass limit.")]})
        if passes and passes != leaderboard.passes:
            message = _("Vegas has one pass in draw one, and three in draw three.")
            raise Problem.invalid({"passes": [message]})
        return leaderboard

    def _rows_json(self, leaderboard: Leaderboard, rows: list[Row]) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = [
            {
                "rank": row.rank,
                "player": player_json(row.player, self.caller),
                "value": row.value,
                "achieved_at": rfc3339(row.achieved_at),
                **row.details,
            }
            for row in rows
        ]
        if leaderboard.metric in RECORD_METRICS:
            wins = wins_at(row.achieved_at for row in rows)
            for row, fields in zip(rows, found, strict=True):
                game = wins.get((row.player.id, leaderboard.draw, row.achieved_at))
                fields["game"] = game and str(game)
        return found


def _scope(leaderboard: Leaderboard) -> str:
    """The cursor's salt: the leaderboard without its date. Changing it voids clients' cursors."""
    metric, draw, period, _start, clean, passes, world = leaderboard
    digits = f"{list(Period).index(period) or ''}{draw}{clean:d}{list(Metric).index(metric)}"
    return " ".join(str(part) for part in (digits, passes, world) if part)
