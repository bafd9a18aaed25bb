"""The body of a request for a new game."""

import datetime
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games.api.requests import ParsedField
from games.models import Difficulty, Kind, ScoringChoice
from games.rules import (
    DRAWS,
    PASSES,
    Cards,
    NamedDeal,
    Rules,
    Scoring,
    parse_deal,
)
from kosynka.http.requests import OneOfField, StrictSerializer, UuidField

_PLAIN_RULES: dict[str, Any] = {"passes": None, "scoring": "none"}
_RATED_GAME_FIELDS = {
    **_PLAIN_RULES,
    **dict.fromkeys(("difficulty", "deck", "date")),
    "kind": Kind.RANDOM,
    "ranked": True,
}


class RulesRequest(StrictSerializer):
    """The fields that a game and a contest share."""

    draw = OneOfField(DRAWS, required=False, help_text="How many cards a draw turns; 1 by default.")
    passes = OneOfField(
        PASSES,
        required=False,
        allow_null=True,
        help_text="Passes through the stock; null: no limit.",
    )
    scoring = OneOfField(
        ScoringChoice.values,
        required=False,
        help_text="`none` by default. `vegas` sets `passes` itself.",
    )
    difficulty = OneOfField(
        Difficulty.values,
        required=False,
        help_text="Implies `winnable`, and needs unlimited passes.",
    )

    @staticmethod
    def pop_rules(attrs: dict[str, Any]) -> Rules:
        draw, passes = attrs.pop("draw", 1), attrs.pop("passes", None)
        scoring = Scoring(attrs.pop("scoring", Scoring.NONE))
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
    """Every field is optional: `{}` is a random deal, draw one, with no pass limit or score."""

    kind = OneOfField(Kind.values, required=False, help_text="`random`, unless another is implied.")
    deck = ParsedField(
        parse_deal,
        "52 cards in dealing order, or another program's deal. Implies `custom`. "
        "A draw or a pass limit that it names is the default.",
    )
    date = serializers.DateField(
        required=False,
        help_text="With `daily`: one of the last 366 days. A past day's game is not ranked.",
        error_messages={"invalid": gettext_lazy("Not a date. Write it like 2026-12-24.")},
    )
    ranked = serializers.BooleanField(
        required=False, help_text="False deals a game for practice, or for a bot."
    )
    rated = serializers.BooleanField(
        default=False,
        help_text="A random deal that counts for skill, with no undo, hints or solver.",
    )
    id = UuidField(required=False, help_text="An idempotency key: a retry deals no new game.")

    @dataclass(kw_only=True)
    class Input:
        rules: Rules
        kind: str
        rated: bool
        difficulty: str | None = None
        deck: Cards | None = None
        number: str | None = None
        date: datetime.date | None = None
        ranked: bool | None = None
        id: UUID | None = None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["rated"]:
            message = _("A rated game is a ranked random deal, with no pass limit and no score.")
            _refuse_fields(attrs, _RATED_GAME_FIELDS, message)
        kind = self.implied_kind(attrs) or Kind.RANDOM
        if kind == Kind.CUSTOM and not attrs.get("deck"):
            raise serializers.ValidationError({"deck": [_("A custom deal needs a deck.")]})
        if kind == Kind.DAILY:
            _refuse_fields(attrs, _PLAIN_RULES, _("The daily deal has no pass limit and no score."))
        else:
            message = _("“%(field)s” goes only with the kind “%(kind)s”.")
            _refuse_fields(attrs, {"date": None}, message % {"field": "date", "kind": Kind.DAILY})
        if named := attrs.get("deck"):
            attrs |= {"deck": named.deck, "number": named.number}
            attrs.setdefault("draw", named.draw or 1)
            if attrs.get("scoring") != Scoring.VEGAS:  # which sets the passes itself
                attrs.setdefault("passes", named.passes)
        rules = self.pop_rules(attrs)
        return attrs | {"rules": rules, "kind": kind}


class DeckRequest(StrictSerializer):
    deck = ParsedField(parse_deal, "As in a request for a new game.", required=True)

    @dataclass(kw_only=True)
    class Input:
        deck: NamedDeal


def _refuse_fields(attrs: dict[str, Any], allowed: dict[str, Any], message: str) -> None:
    """Refuse each field named in `allowed` that was given any other value."""
    wrong = [name for name, value in allowed.items() if attrs.get(name) not in (None, value)]
    if wrong:
        raise serializers.ValidationError({name: [message] for name in wrong})
