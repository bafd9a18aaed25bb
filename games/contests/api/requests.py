"""What the contests' routes accept."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games.api.requests import LIST_MESSAGES, RulesRequest
from games.contests.models import MAX_ENTRANTS, MAX_ROUNDS, RankBy
from games.contests.services.terms import ChangeableTerms, Terms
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


def _time_field(help_text: str) -> serializers.DateTimeField:
    message = gettext_lazy("Not a time. Write it like 2026-12-24T18:00:00Z.")
    return serializers.DateTimeField(
        help_text=help_text, error_messages={"invalid": message}, **_OPTIONAL
    )


class ChangeableFields(StrictSerializer):
    name = DisplayTextField(max_length=80, allow_blank=True, **_OPTIONAL)
    starts_at = _time_field("Within a year. A new contest starts now by default.")
    ends_at = _time_field("At most 32 days after the start. A new contest lasts a week by default.")
    undo = serializers.BooleanField(help_text="A new contest allows it by default.", **_OPTIONAL)
    hints = serializers.BooleanField(
        help_text="A new contest forbids them by default.", **_OPTIONAL
    )
    pause = serializers.BooleanField(
        help_text="If false, as by default, the clock runs from the deal.", **_OPTIONAL
    )
    players = serializers.ListField(
        child=UuidField(),
        allow_empty=False,
        max_length=MAX_ENTRANTS,
        error_messages=LIST_MESSAGES,
        help_text="The ids of the only players who may enter.",
        **_OPTIONAL,
    )
    listed = serializers.BooleanField(
        help_text="Lets everyone in the world find it. Only a key may set it.", **_OPTIONAL
    )

    def validate_players(self, ids: list[UUID] | None) -> list[str] | None:
        return [str(player_id) for player_id in dict.fromkeys(ids)] if ids else None


class ContestChangesRequest(ChangeableFields):
    """A field that is left out or null keeps its value."""

    Input = ChangeableTerms


class ContestRequest(RulesRequest, ChangeableFields):
    """Every field is optional: `{}` makes one winnable round, open for a week."""

    request_id = UuidField(help_text="An idempotency key, made by the client.", **_OPTIONAL)
    rounds = CountField(min_value=1, max_value=MAX_ROUNDS, help_text="1 by default.", **_OPTIONAL)
    kind = OneOfField(
        [Kind.WINNABLE.value, Kind.RANDOM.value], help_text="`winnable` by default.", **_OPTIONAL
    )
    rank_by = OneOfField(RankBy.values, help_text="`time` by default.", **_OPTIONAL)
    group = GroupField(help_text="Only this group's players may enter.", **_OPTIONAL)
    game = UuidField(help_text="Makes a challenge on this game of yours.", **_OPTIONAL)

    @dataclass(kw_only=True)
    class Input:
        terms: Terms
        game: UUID | None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        game = attrs.pop("game", None)
        if game is None:  # a challenge's rules are checked against its game instead
            self.implied_kind(attrs)
            rules = self.pop_rules(attrs)
            attrs |= {"draw": rules.draw, "passes": rules.passes, "scoring": rules.scoring.value}
        return {"terms": Terms(**attrs), "game": game}


class RoundRequest(StrictSerializer):
    round = CountField(
        min_value=1, required=False, help_text="Counted from 1. Optional if there is only one."
    )

    @dataclass(kw_only=True)
    class Input:
        round: int | None = None


class ContestsQuery(PageQuery):
    group = GroupField(required=False, help_text="List this group's contests instead.")
    invited = serializers.BooleanField(
        required=False,
        help_text="List instead those not yet closed that are `listed`, name the caller, "
        "or are for one of the caller's groups.",
    )

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        group: str | None = None
        invited: bool = False


class StandingsQuery(PageQuery):
    around = OneOfField(
        ["me"], required=False, help_text="The page around the caller, if they have entered."
    )

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        around: str | None = None
