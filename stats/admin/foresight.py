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
from games.services.judging import turn_ups
from games.solver.foresight import Foresight
from kosynka.players.admin.worlds import in_world
from kosynka.players.models import Player
from stats.admin.dashboard import WorldForm
from stats.foresight import judged_games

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
    player = get_object_or_404(Player.objects, id=player_id)
    rows, foresight = [], Foresight()
    columns = "created_at", "is_contest", "draw", "status", "evidence"
    for game in judged_games(player.id).only(*columns):
        assert game.evidence is not None
        foresight = foresight.after(game.evidence)
        rows.append((game, foresight.running))
    page = Paginator(rows[::-1], PAGE).get_page(request.GET.get("page"))
    return _render(request, "games", title=_("Judged games"), player=player, page=page)


def turn_ups_view(request: HttpRequest, player_id: UUID, game_id: UUID) -> TemplateResponse:
    player = get_object_or_404(Player.objects, id=player_id)
    game = get_object_or_404(judged_games(player.id).select_related("deal"), id=game_id)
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
