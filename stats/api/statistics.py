"""A player's statistics, their skill over time, and the replays of their ranked wins."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import SECRET_DEAL, replay_response
from games.api.schemas import WinReplaySerializer
from games.clock import current_time
from games.contests.models import Contest
from games.models import Deal, Status, secret_deals
from games.rules import DRAWS, PASSES
from games.services.ending import settle_games
from games.services.errors import SecretDealError
from games.services.history import ranked_win
from kosynka.http.paging import PageQuery, next_url, page_schema, read_cursor
from kosynka.http.problems import Code, Problem
from kosynka.http.requests import OneOfField, parse_query
from kosynka.http.responses import rfc3339
from kosynka.http.views import operation
from kosynka.players import usernames
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.responses import PlayerSerializer, player_json
from kosynka.players.views import CallerView
from stats.leaderboards import Leaderboard, ids_of
from stats.metrics import ONE_WIN, PLAIN_METRICS, RECORD_METRICS, Metric, Skill, adjusted_result
from stats.models import Totals
from stats.ranking import Row, own_rows
from stats.records import Record, record_leaderboards, records_of
from stats.totals import ALL_MODES, Mode, ended_games, skill_of, totals_of

_PLAYER_PARAMETER = OpenApiParameter(
    "player", str, OpenApiParameter.PATH, description="A username or an id."
)


class RecordSerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField(help_text="Milliseconds, moves or points.")
    game = serializers.UUIDField(help_text="The win that set this record.")


class RecordsSerializer(serializers.Serializer[Any]):
    """The best ranked wins. `time` and `score` need a plausible clock."""

    time = RecordSerializer(allow_null=True)
    moves = RecordSerializer(allow_null=True)
    score = RecordSerializer(allow_null=True)


class FiguresSerializer(serializers.Serializer[Any]):
    """Bests and averages are over all wins, ranked or not, and null until there is one."""

    played = serializers.IntegerField()
    won = serializers.IntegerField()
    unfinished = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    best_time_ms = serializers.IntegerField(allow_null=True)
    fewest_moves = serializers.IntegerField(allow_null=True)
    average_time_ms = serializers.IntegerField(allow_null=True)
    average_moves = serializers.FloatField(allow_null=True)
    current_streak = serializers.IntegerField()
    best_streak = serializers.IntegerField()
    best_score = serializers.IntegerField(allow_null=True, help_text="Under standard scoring.")
    bank = serializers.IntegerField(allow_null=True, help_text="The sum of Vegas scores.")
    records = RecordsSerializer()


class RankSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    value = serializers.IntegerField()


class RanksSerializer(serializers.Serializer[Any]):
    """The player's rows on the all-time leaderboards."""

    wins = RankSerializer(allow_null=True)
    time = RankSerializer(allow_null=True)
    moves = RankSerializer(allow_null=True)


class SkillFiguresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="The number of rated games.")
    win_rate = serializers.FloatField(help_text="The share of them won, with luck taken out.")
    margin = serializers.FloatField(help_text="How far `win_rate` may be off: 0.6 / √`games`.")


class SkillSerializer(SkillFiguresSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="On the all-time leaderboard.")


class DrawFiguresSerializer(FiguresSerializer):
    ranks = RanksSerializer()
    skill = SkillSerializer(allow_null=True, help_text="Null with no rated game.")


class LimitedFiguresSerializer(FiguresSerializer):
    draw = serializers.ChoiceField(DRAWS)
    passes = serializers.ChoiceField(PASSES)


class StatisticsSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    total = FiguresSerializer()
    draw1 = DrawFiguresSerializer()
    draw3 = DrawFiguresSerializer()
    limited = LimitedFiguresSerializer(many=True, help_text="Each pass limit that was played.")


class SkillQuery(PageQuery):
    draw = OneOfField(DRAWS, default=1, help_text="Each draw mode has its own skill.")

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        draw: int


class RatedGameSerializer(SkillFiguresSerializer):
    """A rated game. `games`, `win_rate` and `margin` are the player's skill just after it."""

    game = serializers.UUIDField()
    ended_at = serializers.DateTimeField()
    won = serializers.BooleanField()
    luck = serializers.FloatField(help_text="What the cards were worth, in wins.")
    result = serializers.FloatField(
        help_text="1 for a win or 0, less `luck`. At most 0 if the game is disqualified."
    )


class MyStatisticsView(CallerView):
    @operation(
        "get_my_stats", "Get my statistics", returns={200: StatisticsSerializer}, tag="statistics"
    )
    def get(self, request: Request) -> Response:
        """Every game that was started and has ended counts once, ranked or not."""
        return Response(statistics_json(self.player, self.caller))


class PlayerStatisticsView(CallerView):
    permission_classes = [AllowAny]

    @operation(
        "get_player_stats",
        "Get any player's statistics",
        returns={200: StatisticsSerializer},
        problems=[Code.NOT_FOUND],
        tag="statistics",
        parameters=[_PLAYER_PARAMETER],
    )
    def get(self, request: Request, player: str) -> Response:
        """Needs no token for a public player. An application's players are seen only within it."""
        return Response(statistics_json(_find_player(player, self.caller.world), self.caller))


class SkillHistoryView(CallerView):
    @operation(
        "get_my_skill",
        "Get my skill over time",
        query=SkillQuery,
        returns={200: page_schema("RatedGamePage", RatedGameSerializer)},
        tag="statistics",
    )
    def get(self, request: Request) -> Response:
        """The rated games that count in `skill`, newest first."""
        query = parse_query(request, SkillQuery)
        settle_games(self.player)
        games = ended_games(self.player.id).reverse()
        games = games.filter(rated=True, draw=query.draw, luck__isnull=False, is_merged=False)
        scope = f"skill {self.player.id} {query.draw}"
        if query.cursor:
            before, count, total = read_cursor(query.cursor, scope)
            games, skill = games.filter(ended_at__lt=before), Skill(int(count), int(total))
        else:
            skill = skill_of(totals_of(self.player.id)[Mode(query.draw)])
        rows: list[dict[str, Any]] = []
        url = None
        # Going back in time, each game is taken out of the skill again.
        for game in games[: min(query.limit, skill.games)]:
            result = adjusted_result(game) or 0
            rows.append(
                {
                    "game": str(game.id),
                    "ended_at": rfc3339(game.ended_at),
                    "won": game.status == Status.WON,
                    "luck": game.luck,
                    "result": result / ONE_WIN,
                    **_skill(skill),
                }
            )
            skill = Skill(skill.games - 1, skill.total - result)
            if len(rows) == query.limit and skill.games:
                url = next_url(request, [game.ended_at, *skill], scope)
        return Response({"results": rows, "next": url})


class WinReplayView(CallerView):
    permission_classes = [AllowAny]

    @operation(
        "get_win_replay",
        "Watch a player's ranked win",
        returns={200: WinReplaySerializer},
        problems=[Code.NOT_FOUND, *SECRET_DEAL],
        parameters=[_PLAYER_PARAMETER],
        tag="statistics",
    )
    def get(self, request: Request, player: str, game_id: UUID) -> Response:
        """For anyone in the player's world, unless others are still competing on its deal."""
        game = ranked_win(_find_player(player, self.caller.world), game_id)
        challenges = Contest.objects.filter(game=game).values("id")
        if Deal.objects.filter(secret_deals(current_time()), contest_id__in=challenges).exists():
            raise SecretDealError("contest_in_progress")
        return replay_response(
            self,
            game,
            draw=game.draw,
            undos=game.undos,
            hints=game.hints,
            elapsed_ms=game.elapsed_ms,
        )


def _find_player(name: str, world: UUID | None) -> Player:
    players = Player.objects.filter(application=world)
    try:
        found = players.filter(id=UUID(name)).first()  # no username is as long as a UUID
    except ValueError:
        key = usernames.key_of(name)
        found = players.filter(username_key=key).first() if "\0" not in key else None
    if found is None:
        raise Problem(Code.NOT_FOUND, _("No player has that username or id."))
    return found


def statistics_json(player: Player, caller: Caller | None = None) -> dict[str, Any]:
    settle_games(player)
    if caller and caller.has_key:  # the key also sees `foresight`, which settling may change
        player = Player.everyone.filter(id=player.id).first() or player
    totals, world = totals_of(player.id), player.application_id
    for_ranks = [
        Leaderboard(metric, draw, world=world)
        for draw in DRAWS
        for metric in (*PLAIN_METRICS, Metric.SKILL)
    ]
    for_records = record_leaderboards(player, totals)
    rows = own_rows(player, ids_of(for_ranks + for_records))
    records = records_of(player, for_records, rows)

    def block(mode: Mode) -> dict[str, Any]:
        own = {each.value: _record(records.get((mode, each))) for each in RECORD_METRICS}
        return _figures(totals[mode]) | {"records": own}

    def draw_block(draw: int) -> dict[str, Any]:
        own = {metric: rows.get(Leaderboard(metric, draw, world=world)) for metric in Metric}
        ranks = {metric.value: _rank(own[metric]) for metric in PLAIN_METRICS}
        skill, row = skill_of(totals[Mode(draw)]), own[Metric.SKILL]
        ranked_skill = _skill(skill) | {"rank": row and row.rank} if skill.games else None
        return block(Mode(draw)) | {"ranks": ranks, "skill": ranked_skill}

    return {
        "player": player_json(player, caller),
        "total": block(ALL_MODES),
        **{f"draw{draw}": draw_block(draw) for draw in DRAWS},
        "limited": [mode._asdict() | block(mode) for mode in sorted(totals) if mode.passes],
    }


def _record(record: Record | None) -> dict[str, Any] | None:
    return record and {"value": record.value, "game": str(record.game)}


def _rank(row: Row | None) -> dict[str, Any] | None:
    return row and {"rank": row.rank, "value": row.value}


def _skill(skill: Skill) -> dict[str, Any]:
    return {"games": skill.games, "win_rate": skill.win_rate, "margin": skill.margin}


def _figures(totals: Totals) -> dict[str, Any]:
    played, won = totals.played, totals.won
    return {
        "played": played,
        "won": won,
        "unfinished": played - won,
        "win_rate": won / played if played else None,
        "best_time_ms": totals.best_time_ms,
        "fewest_moves": totals.fewest_moves,
        "average_time_ms": round(totals.won_time_ms / won) if won else None,
        "average_moves": totals.won_moves / won if won else None,
        "current_streak": totals.current_streak,
        "best_streak": totals.best_streak,
        "best_score": totals.best_score,
        "bank": totals.bank,
    }
