"""A player's statistics as JSON, and their schema."""

from typing import Any

from rest_framework import serializers

from games.rules import DRAWS, PASSES
from games.services.ending import settle_games
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.responses import PlayerSerializer, player_json
from stats.leaderboards import Leaderboard
from stats.metrics import PLAIN_METRICS, RECORD_METRICS, Metric, Skill
from stats.models import NO_LIMIT, Totals
from stats.ranking import Row, ranks_of
from stats.records import Record, records_of
from stats.totals import ALL_MODES, Mode, skill_of, totals_of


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


def statistics_json(player: Player, caller: Caller | None = None) -> dict[str, Any]:
    settle_games(player)
    if caller and caller.has_key:  # the key also sees `foresight`, which settling may change
        player = Player.everyone.filter(id=player.id).first() or player
    rows, ranks = totals_of(player.id), ranks_of(player)
    limited = sorted(mode for mode in rows if mode.passes != NO_LIMIT)
    records = records_of(player, [mode for mode in rows if mode != ALL_MODES and rows[mode].won])

    def block(mode: Mode) -> dict[str, Any]:
        own = {each.value: _record(records.get((mode, each))) for each in RECORD_METRICS}
        return _figures(rows[mode]) | {"records": own}

    return {
        "player": player_json(player, caller),
        "total": block(ALL_MODES),
        **{
            f"draw{draw}": block(Mode(draw)) | _ranks_and_skill(rows[Mode(draw)], ranks)
            for draw in DRAWS
        },
        "limited": [mode._asdict() | block(mode) for mode in limited],
    }


def _record(record: Record | None) -> dict[str, Any] | None:
    return record and {"value": record.value, "game": str(record.game)}


def skill_json(skill: Skill) -> dict[str, Any]:
    return {"games": skill.games, "win_rate": skill.win_rate, "margin": skill.margin}


def _ranks_and_skill(totals: Totals, ranks: dict[Leaderboard, Row]) -> dict[str, Any]:
    own = {each.metric: row for each, row in ranks.items() if each.draw == totals.draw}
    rows = {metric.value: own.get(metric) for metric in PLAIN_METRICS}
    skill, skill_row = skill_of(totals), own.get(Metric.SKILL)
    return {
        "ranks": {
            name: row and {"rank": row.rank, "value": row.value} for name, row in rows.items()
        },
        "skill": skill_json(skill) | {"rank": skill_row and skill_row.rank}
        if skill.games
        else None,
    }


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
