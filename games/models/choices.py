from django.db import models
from django.utils.translation import gettext_lazy as _


class Draw(models.IntegerChoices):
    ONE = 1, _("draw one")
    THREE = 3, _("draw three")


class Passes(models.IntegerChoices):
    ONE = 1, _("one pass")
    TWO = 2, _("two passes")
    THREE = 3, _("three passes")


class ScoringChoice(models.TextChoices):
    """`games.rules.Scoring`, with labels."""

    NONE = "none", _("no score")
    STANDARD = "standard", _("standard score")
    VEGAS = "vegas", _("Vegas")


class Kind(models.TextChoices):
    RANDOM = "random", _("random")
    WINNABLE = "winnable", _("winnable")
    DAILY = "daily", _("daily")
    CUSTOM = "custom", _("custom")


class Difficulty(models.TextChoices):
    EASY = "easy", _("easy")
    MEDIUM = "medium", _("medium")
    HARD = "hard", _("hard")


class Status(models.TextChoices):
    ACTIVE = "active", _("active")
    WON = "won", _("won")
    ABANDONED = "abandoned", _("abandoned")


class Unranked(models.TextChoices):
    KNOWN_DEAL = "known_deal", _("known deal")
    SOLVER = "solver", _("solver used")
    DISQUALIFIED = "disqualified", _("disqualified")


class UnrankedDetail(models.TextChoices):
    CONTEST = "contest", _("contest")
    PRACTICE = "practice", _("practice")
    TOO_FAST = "too_fast", _("too fast")


class Action(models.TextChoices):
    MOVE = "move", _("move")
    UNDO = "undo", _("undo")
    REDO = "redo", _("redo")
    COLLECT = "collect", _("collect")
