"""The statistics' part of a player's export."""

from typing import Any

from rest_framework import serializers

from games.rules import DRAWS, PASSES
from kosynka.http.times import rfc3339
from kosynka.players.export import Section
from kosynka.players.models import Player
from stats.api.figures import StatisticsSerializer, statistics_json
from stats.leaderboards import Leaderboard, Period
from stats.metrics import PLAIN_METRICS, Mark, Metric
from stats.models import ALL_TIME
from stats.standings import stored_marks

_PLACES = {name: at for at, name in enumerate([*Period, *Metric])}


class ExportedStandingSerializer(serializers.Serializer[Any]):
    metric = serializers.ChoiceField([metric.value for metric in PLAIN_METRICS])
    draw = serializers.ChoiceField(DRAWS)
    period = serializers.ChoiceField(Period.values)
    date = serializers.DateField(allow_null=True, help_text="The period's first day.")
    clean = serializers.BooleanField()
    value = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()


class OtherStandingSerializer(ExportedStandingSerializer):
    metric = serializers.ChoiceField(Metric.values)
    passes = serializers.ChoiceField(PASSES, allow_null=True)


class StatisticsExportSerializer(serializers.Serializer[Any]):
    stats = StatisticsSerializer()
    standings = ExportedStandingSerializer(many=True)
    other_standings = OtherStandingSerializer(
        many=True, help_text="On the leaderboards with a pass limit, `score` and `bank`."
    )


def export_statistics(player: Player) -> dict[str, Any]:
    plain, others = [], []
    for leaderboard, mark in sorted(stored_marks(player.id).items(), key=_order):
        standing = _standing_json(leaderboard, mark)
        if leaderboard.metric in PLAIN_METRICS and leaderboard.passes is None:
            plain.append(standing)
        else:
            others.append(standing | {"passes": leaderboard.passes})
    return {"stats": statistics_json(player), "standings": plain, "other_standings": others}


def _order(standing: tuple[Leaderboard, Mark]) -> tuple[Any, ...]:
    metric, draw, period, start, clean, passes, _world = standing[0]
    return start or ALL_TIME, _PLACES[period], draw, passes or 0, clean, _PLACES[metric]


def _standing_json(leaderboard: Leaderboard, mark: Mark) -> dict[str, Any]:
    return {
        "metric": leaderboard.metric.value,
        "draw": leaderboard.draw,
        "period": leaderboard.period.value,
        "date": leaderboard.start and leaderboard.start.isoformat(),
        "clean": leaderboard.clean,
        "value": leaderboard.value_of(mark.score),
        "achieved_at": rfc3339(mark.achieved_at),
    }


SECTION = Section(StatisticsExportSerializer, export_statistics)
