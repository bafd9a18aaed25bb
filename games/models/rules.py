from functools import cache
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.choices import Draw, Passes, ScoringChoice
from games.rules import Rules, Scoring


class WithRules(models.Model):
    """A column for each field of `Rules`. Read and set them whole."""

    draw = models.PositiveSmallIntegerField(_("draw"), choices=Draw.choices)
    passes = models.PositiveSmallIntegerField(_("passes"), choices=Passes.choices, null=True)
    scoring = models.CharField(
        _("scoring"), max_length=8, choices=ScoringChoice.choices, default="none", db_default="none"
    )

    class Meta:
        abstract = True

    @classmethod
    def under(cls, rules: Rules, **fields: Any) -> Self:
        """An unsaved row with these rules."""
        row = cls(**fields)
        row.rules = rules
        return row

    @property
    def rules(self) -> Rules:
        return _rules(self.draw, self.passes, self.scoring)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.draw, self.passes, self.scoring = rules.draw, rules.passes, rules.scoring.value


@cache
def _rules(draw: int, passes: int | None, scoring: str) -> Rules:
    return Rules(draw, passes, Scoring(scoring))
