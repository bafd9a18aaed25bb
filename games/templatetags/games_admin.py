"""How the panel writes clocks, cards and piles."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Game, Status, Unranked, UnrankedDetail
from games.rules import Card, Pile
from games.rules.piles import COLUMN_NUMBER
from kosynka.panel.templatetags.panel import duration, flag

register = template.Library()

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


@register.filter
def clock_of(game: Game) -> str:
    """The stored time, which for an active game is the time at its last action."""
    time = duration(game.elapsed_ms)
    return time if game.plausible else format_html("{} {}", time, flag(_("implausible")))


@register.filter
def ranking_of(game: Game) -> str:
    reason, detail = game.why_unranked()
    if detail:
        label = str(UnrankedDetail(detail).label)
        return flag(label) if detail == UnrankedDetail.TOO_FAST else label
    return flag(Unranked(reason).label) if reason else _("ranked")


@register.filter
def status_name(status: str) -> object:
    return Status(status).label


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
