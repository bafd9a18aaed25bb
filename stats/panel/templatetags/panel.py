"""How the panel writes times, cards and piles."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Game, Unranked
from games.rules import Card, Pile
from games.rules.piles import COLUMN_NUMBER
from stats.leaderboards import Metric

register = template.Library()

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_NOTHING = "-"  # as Django's admin writes it


@register.filter
def moment(when: datetime | None) -> str:
    return f"{when:%Y-%m-%d %H:%M:%S}" if when else _NOTHING


@register.filter
def duration(ms: int | None, places: int = 0) -> str:
    """`1:33`, `1:01:33`, or with a decimal place `1:33.2`. Cut, not rounded, like a clock."""
    if ms is None:
        return _NOTHING
    minutes, seconds = divmod(ms // 1000, 60)
    text = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{text}:{seconds:02}" + (f".{ms % 1000:03}"[: places + 1] if places else "")


@register.filter
def percent(share: float | None) -> str:
    return _NOTHING if share is None else f"{number_format(round(share * 100, 1), 1)}%"


@register.filter
def board_value(value: int, metric: str) -> str:
    if metric == Metric.TIME:
        return duration(value, 3)
    return number_format(value, force_grouping=True)


def flag(text: object) -> str:
    return format_html('<span class="flag">{}</span>', text)


@register.filter
def clock_of(game: Game) -> str:
    time = duration(game.clock.elapsed_ms(timezone.now()))
    return time if game.plausible else format_html("{} {}", time, flag(_("implausible")))


@register.filter
def ranking_of(game: Game) -> str:
    reason = game.unranked_reason
    return flag(Unranked(reason).label) if reason else _("ranked")


@register.filter
def suit_sign(suit: str) -> str:
    return f"{_SUIT_SIGNS[suit]}\ufe0e"  # the selector keeps it from becoming an emoji


@register.filter
def card_name(code: Any) -> str:
    card = Card.parse(str(code))
    rank = str(card)[0].replace("T", "10")
    colour = "red" if card.is_red else "black"
    return format_html('<span class="{}">{}{}</span>', colour, rank, suit_sign(card.suit))


@register.filter
def pile_name(pile: Pile) -> str:
    if pile in COLUMN_NUMBER:
        return _("column %d") % (COLUMN_NUMBER[pile] + 1)
    return {Pile.STOCK: _("stock"), Pile.WASTE: _("waste")}.get(pile) or _("foundation")


@register.filter
def times(count: int) -> range:
    return range(count)
