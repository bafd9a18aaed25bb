"""Players who may have known the cards, their games, and each game's turn-ups.

These pages only show evidence. Nothing here bans or disqualifies anyone.
"""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from games.admin.secrecy import shows_table
from games.services.ending import settle_games
from games.services.judging import turn_ups
from kosynka.players.admin.worlds import in_world
from kosynka.players.models import Player
from stats.admin.dashboard import WorldForm
from stats.foresight import foresight_games, running_foresight

PAGE = 50
SEE_FORESIGHT = "games.view_game"


def players_view(request: HttpRequest) -> TemplateResponse:
    form = WorldForm(request.GET)
    players = Player.objects.filter(in_world(form.chosen()), judged_games__gt=0)
    players = players.select_related("application").order_by("-foresight_odds", "id")
    page = Paginator(players, PAGE).get_page(request.GET.get("page"))
    return _render(request, "players", title=_("Players to look at"), form=form, page=page)


def games_view(request: HttpRequest, player_id: UUID) -> TemplateResponse:
    """Newest first, each with the evidence as it stood after that game."""
    settle_games(get_object_or_404(Player.objects, id=player_id))
    player = get_object_or_404(Player.objects, id=player_id)  # with any new odds
    games = foresight_games(player.id).only(
        "started_at", "is_contest", "draw", "status", "evidence"
    )
    rows = list(zip(games, running_foresight(game.evidence for game in games)[1:], strict=True))
    page = Paginator(rows[::-1], PAGE).get_page(request.GET.get("page"))
    return _render(request, "games", title=_("Judged games"), player=player, page=page)


def turn_ups_view(request: HttpRequest, player_id: UUID, game_id: UUID) -> TemplateResponse:
    player = get_object_or_404(Player.objects, id=player_id)
    judged = foresight_games(player.id).exclude(evidence=None)
    game = get_object_or_404(judged.select_related("deal"), id=game_id)
    context: dict[str, Any] = {"is_secret": not shows_table(request, game)}
    if not context["is_secret"]:
        try:
            context["turn_ups"] = turn_ups(game)
        except (ValueError, LookupError):
            context["is_damaged"] = True
    return _render(request, "turn_ups", title=_("Turn-ups"), player=player, game=game, **context)


def _render(request: HttpRequest, template: str, **context: object) -> TemplateResponse:
    context = admin.site.each_context(request) | context
    return TemplateResponse(request, f"admin/stats/foresight/{template}.html", context)
