"""What a new game may be asked to be."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.requests import ParsedField
from games.models import Difficulty, Kind, ScoringChoice
from games.rules import (
    DRAWS,
    PASSES,
    Cards,
    Rules,
    Scoring,
    parse_deck,
)
from kosynka.http.requests import OneOfField, StrictSerializer, UuidField


class RulesRequest(StrictSerializer):
    """The fields that a game and a contest share."""

    draw = OneOfField(DRAWS, required=False, help_text="How many cards a draw turns; 1 by default.")
    passes = OneOfField(
        PASSES, required=False, allow_null=True, help_text="Passes through the stock; null: any."
    )
    scoring = OneOfField(
        ScoringChoice.values,
        required=False,
        allow_null=True,
        help_text="`none` by default. `vegas` sets `passes` itself.",
    )
    difficulty = OneOfField(
        Difficulty.values,
        required=False,
        allow_null=True,
        help_text="Implies `winnable`, and needs unlimited passes.",
    )

    @staticmethod
    def pop_rules(attrs: dict[str, Any]) -> Rules:
        draw, passes = attrs.pop("draw", 1), attrs.pop("passes", None)
        scoring = Scoring(attrs.pop("scoring", None) or Scoring.NONE)
        own_passes = Rules(draw, None, scoring).passes
        if own_passes and passes not in (None, own_passes):
            message = _("Vegas sets this itself: 1 with draw one, and 3 with draw three.")
            raise serializers.ValidationError({"passes": [message]})
        if attrs.get("difficulty") and (passes or own_passes):
            message = _("Only deals with unlimited passes have a difficulty.")
            raise serializers.ValidationError({"difficulty": [message]})
        return Rules(draw, passes, scoring)

    @staticmethod
    def implied_kind(attrs: dict[str, Any]) -> str | None:
        kind = attrs.get("kind")
        for field, implied in (("deck", Kind.CUSTOM), ("difficulty", Kind.WINNABLE)):
            if attrs.get(field):
                if kind not in (None, implied):
                    message = _("“%(field)s” goes only with the kind “%(kind)s”.")
                    raise serializers.ValidationError(
                        {field: [message % {"field": field, "kind": implied}]}
                    )
                kind = implied
        return kind


class DealRequest(RulesRequest):
    """All is optional: `{}` deals a random game, drawn by one, with no limit and no score."""

    kind = OneOfField(
        Kind.values,
        required=False,
        allow_null=True,
        help_text="`random`, unless another is implied.",
    )
    deck = ParsedField(
        parse_deck, "52 cards in dealing order, or another program's deal. Implies `custom`."
    )
    ranked = serializers.BooleanField(
        required=False, allow_null=True, help_text="False deals a game for practice, or for a bot."
    )
    id = UuidField(
        required=False, allow_null=True, help_text="Made by the client, so a retry deals once."
    )

    @dataclass(kw_only=True)
    class Input:
        rules: Rules
        kind: str
        difficulty: str | None = None
        deck: Cards | None = None
        ranked: bool | None = None
        id: UUID | None = None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind = self.implied_kind(attrs) or Kind.RANDOM
        if kind == Kind.CUSTOM and not attrs.get("deck"):
            raise serializers.ValidationError({"deck": [_("A custom deal needs a deck.")]})
        options = [name for name in ("passes", "scoring") if attrs.get(name) not in (None, "none")]
        if kind == Kind.DAILY and options:
            message = _("The daily deal has no pass limit and no score.")
            raise serializers.ValidationError({name: [message] for name in options})
        rules = self.pop_rules(attrs)
        return attrs | {"rules": rules, "kind": kind}
