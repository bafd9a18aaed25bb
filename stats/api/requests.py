"""What `leaderboards/{metric}/` accepts."""

import datetime
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from games.rules import DRAWS, PASSES
from kosynka.http.paging import PageQuery
from kosynka.http.requests import OneOfField
from kosynka.players.applications.groups import GroupField
from stats.leaderboards import Period

MOST_PLAYERS = 100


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
