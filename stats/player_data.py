"""Exporting, erasing and merging a player's statistics."""

from typing import Any

from rest_framework import serializers

from games.rules import DRAWS, PASSES
from kosynka.http.responses import rfc3339
from kosynka.ops.batches import delete_in_batches, short_transaction
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Application, Player
from kosynka.players.registry import ExportSection, PlayerData
from stats.api.statistics import StatisticsSerializer, statistics_json
from stats.leaderboards import Leaderboard, Period
from stats.metrics import NO_PLACE, OLDER_METRICS, PLAIN_METRICS, Metric, Result
from stats.models import ALL_TIME, DayCount, NewerLeaderboard, Recount, StoredLeaderboard
from stats.recount import recount
from stats.standings import ROWS_AT_ONCE, remove_standings, stored_results

_POSITIONS = {name: at for at, name in enumerate([*Period, *Metric])}


class ExportedStandingSerializer(serializers.Serializer[Any]):
    metric = serializers.ChoiceField([metric.value for metric in PLAIN_METRICS])
    draw = serializers.ChoiceField(DRAWS)
    period = serializers.ChoiceField(Period.values)
    date = serializers.DateField(allow_null=True, help_text="The period's first day.")
    clean = serializers.BooleanField()
    value = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()


class OtherStandingSerializer(ExportedStandingSerializer):
    metric = serializers.ChoiceField([metric.value for metric in OLDER_METRICS])
    passes = serializers.ChoiceField(PASSES, allow_null=True)


class SkillStandingSerializer(ExportedStandingSerializer):
    metric = serializers.CharField()  # type: ignore[assignment]
    games = serializers.IntegerField()
    win_rate = serializers.FloatField()


class StatisticsExportSerializer(serializers.Serializer[Any]):
    stats = StatisticsSerializer()
    standings = ExportedStandingSerializer(many=True)
    other_standings = OtherStandingSerializer(
        many=True, help_text="On the leaderboards with a pass limit, `score` and `bank`."
    )
    skill_standings = SkillStandingSerializer(many=True)


def export_statistics(player: Player) -> dict[str, Any]:
    plain, others, skill = [], [], []
    for leaderboard, result in sorted(stored_results(player.id).items(), key=_order):
        if result.score == NO_PLACE:
            continue
        standing = _standing_json(leaderboard, result)
        if leaderboard.metric not in OLDER_METRICS:
            skill.append(standing)
        elif leaderboard.metric in PLAIN_METRICS and leaderboard.passes is None:
            plain.append(standing)
        else:
            others.append(standing | {"passes": leaderboard.passes})
    standings = {"standings": plain, "other_standings": others, "skill_standings": skill}
    return {"stats": statistics_json(player), **standings}


def _order(standing: tuple[Leaderboard, Result]) -> tuple[Any, ...]:
    metric, draw, period, start, clean, passes, _world = standing[0]
    return start or ALL_TIME, _POSITIONS[period], draw, passes or 0, clean, _POSITIONS[metric]


def _standing_json(leaderboard: Leaderboard, result: Result) -> dict[str, Any]:
    return {
        "metric": leaderboard.metric.value,
        "draw": leaderboard.draw,
        "period": leaderboard.period.value,
        "date": leaderboard.start and leaderboard.start.isoformat(),
        "clean": leaderboard.clean,
        "value": leaderboard.metric.value_of(result),
        "achieved_at": rfc3339(result.achieved_at),
        **leaderboard.metric.details_of(result),
    }


def erase_player(player: Player) -> None:
    while True:
        with short_transaction():
            lock_even_if_deleted(player.id)
            Recount.objects.filter(player=player).delete()  # a recount might write new standings
            if remove_standings(player, most=ROWS_AT_ONCE) < ROWS_AT_ONCE:
                return


def erase_world(application: Application) -> None:
    for model in (StoredLeaderboard, NewerLeaderboard):
        delete_in_batches(model.objects.filter(world=application.id), ROWS_AT_ONCE)
    # Some counts remain if the time zone was changed and `rebuild_stats` has not run since.
    DayCount.objects.filter(world=application.id).delete()


def merge(source: Player, target: Player) -> None:
    """The games have moved by now. They stay in their world, so the day counts are still right."""
    recount(target.id)


PLAYER_DATA = PlayerData(
    export=ExportSection(StatisticsExportSerializer, export_statistics),
    erase_player=erase_player,
    erase_world=erase_world,
    merge=merge,
)
