"""`me/daily/`: a player's calendar of daily deals, and their streak of days."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Game, Kind, Status, before_day_end
from games.rules import DRAWS
from kosynka.http.requests import OneOfField, StrictSerializer, parse_query
from kosynka.http.views import operation
from kosynka.players.views import CallerView
from stats.leaderboards import today_in

_STATUSES = ("won", "won_later", "unfinished")
_DAY = timedelta(days=1)


@extend_schema_field({"type": "string", "pattern": r"^\d{4}-\d{2}$"})
class MonthField(serializers.DateField):
    """A month is read as its first day."""

    input_formats = ["%Y-%m"]
    default_error_messages = {"invalid": _("Not a month. Write it like 2026-12.")}


class CalendarQuery(StrictSerializer):
    draw = OneOfField(DRAWS, default=1, help_text="Each draw mode has its own daily deal.")
    month = MonthField(required=False, help_text="Like 2026-12. The present month by default.")

    @dataclass(kw_only=True)
    class Input:
        draw: int
        month: date | None = None


class CalendarDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    status = serializers.ChoiceField(_STATUSES, help_text="`won` means won on its own day.")
    game = serializers.UUIDField(help_text="The first win with that status, or the latest game.")


class CalendarSerializer(serializers.Serializer[Any]):
    days = CalendarDaySerializer(many=True, help_text="Each deal that the player began, by date.")
    streak = serializers.IntegerField(
        help_text="Days in a row with `won`, up to today. Today breaks it only once it has ended."
    )
    best_streak = serializers.IntegerField()


class CalendarView(CallerView):
    @operation(
        "get_my_daily_deals",
        "Get my calendar of daily deals",
        query=CalendarQuery,
        returns={200: CalendarSerializer},
        tag="statistics",
    )
    def get(self, request: Request) -> Response:
        """The streaks are the same whichever month is asked for."""
        query = parse_query(request, CalendarQuery)
        today = today_in(self.player.application_id)
        games = self.player.games.filter(kind=Kind.DAILY, draw=query.draw, started_at__isnull=False)
        won_in_time = games.filter(before_day_end("ended_at"), status=Status.WON, is_merged=False)
        # Latest first, so that each date is left with its first win.
        found = won_in_time.order_by("-ended_at").values_list("deal__date", "id")
        wins = {day: game for day, game in found if day}
        streaks = _streaks(sorted(wins))
        return Response(
            {
                "days": _days(games, query.month or today, wins),
                # The last date can be after today if the time zone has moved west.
                "streak": streaks[-1] if wins and max(wins) >= today - _DAY else 0,
                "best_streak": max(streaks, default=0),
            }
        )


def _days(games: QuerySet[Game], month: date, wins: dict[date, UUID]) -> list[dict[str, str]]:
    in_month = games.filter(deal__date__year=month.year, deal__date__month=month.month)
    days: dict[date, tuple[str, UUID]] = {}
    for day, status, game in in_month.order_by("created_at").values_list(
        "deal__date", "status", "id"
    ):
        assert day
        if day in wins:
            days[day] = "won", wins[day]
        elif day not in days or days[day][0] == "unfinished":
            days[day] = ("won_later" if status == Status.WON else "unfinished"), game
    return [
        {"date": day.isoformat(), "status": status, "game": str(game)}
        for day, (status, game) in sorted(days.items())
    ]


def _streaks(days: list[date]) -> list[int]:
    """The length of each run of consecutive days in a sorted list."""
    # Within a run, a day and its position in the list advance together.
    runs = groupby(day.toordinal() - position for position, day in enumerate(days))
    return [len(list(run)) for _offset, run in runs]
