"""What the contests' routes accept."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games.api.deal_requests import RulesRequest
from games.api.requests import LIST_MESSAGES
from games.contests.models import MOST_ENTRANTS, MOST_ROUNDS, RankBy
from games.models import Kind
from kosynka.http.paging import PageQuery
from kosynka.http.requests import (
    CountField,
    DisplayTextField,
    OneOfField,
    StrictSerializer,
    UuidField,
)
from kosynka.players.applications.groups import GroupField

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _moment(help_text: str) -> serializers.DateTimeField:
    message = gettext_lazy("Not a time. Write it like 2026-12-24T18:00:00Z.")
    return serializers.DateTimeField(
        help_text=help_text, error_messages={"invalid": message}, **_OPTIONAL
    )


class ContestRequest(RulesRequest):
    """All is optional: `{}` makes one winnable round, open for a week to whoever has the id."""

    name = DisplayTextField(max_length=80, allow_blank=True, **_OPTIONAL)
    request_id = UuidField(help_text="Made by the client, so a retry makes one.", **_OPTIONAL)
    rounds = CountField(min_value=1, max_value=MOST_ROUNDS, help_text="1 by default.", **_OPTIONAL)
    kind = OneOfField(
        [Kind.WINNABLE.value, Kind.RANDOM.value], help_text="`winnable` by default.", **_OPTIONAL
    )
    starts_at = _moment("Now by default, and within a year.")
    ends_at = _moment("A week after the start by default, and 31 days at most.")
    undo = serializers.BooleanField(help_text="Allowed by default.", **_OPTIONAL)
    hints = serializers.BooleanField(help_text="Forbidden by default.", **_OPTIONAL)
    pause = serializers.BooleanField(
        help_text="Forbidden by default: the clock then runs from the deal.", **_OPTIONAL
    )
    rank_by = OneOfField(RankBy.values, help_text="`time` by default.", **_OPTIONAL)
    players = serializers.ListField(
        child=UuidField(),
        allow_empty=False,
        max_length=MOST_ENTRANTS,
        error_messages=LIST_MESSAGES,
        help_text="Only these may enter.",
        **_OPTIONAL,
    )
    group = GroupField(help_text="Only this group's players may enter.", **_OPTIONAL)
    game = UuidField(help_text="Makes a challenge on this game of yours.", **_OPTIONAL)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        terms = {name: value for name, value in attrs.items() if value is not None}
        if "players" in terms:
            if "group" in terms:
                message = _("Give “players” or “group”, not both.")
                raise serializers.ValidationError({"players": [message]})
            terms["players"] = [str(player_id) for player_id in dict.fromkeys(terms["players"])]
        if "game" not in terms:
            self.implied_kind(terms)
            terms["rules"] = self.pop_rules(terms)
        return terms


class RoundRequest(StrictSerializer):
    round = CountField(
        min_value=1, required=False, help_text="From 1. A contest of one round needs none."
    )


class ContestsQuery(PageQuery):
    group = GroupField(required=False, help_text="This group's contests, in place of the caller's.")


class StandingsQuery(PageQuery):
    around = OneOfField(
        ["me"], required=False, help_text="The page around the caller, if they have entered."
    )
