"""The board for chat bots: as text, and as a picture."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from games.api import requests
from games.api.base import game_operation
from games.api.messages import language
from games.limits import GameLimit
from games.models import Game
from games.pictures.png import as_png
from games.pictures.text import as_text
from games.rules import turn_overs_left, visible
from games.services.history import find_game
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.http.requests import parse_query
from kosynka.players.views import CallerView

_PNG = "image/png"
_BYTES = "application/octet-stream"  # some client generators support no image type
_TEXT_ANSWERS: dict[Any, Any] = {(200, "text/plain"): OpenApiTypes.STR}
_PICTURE_ANSWERS: dict[Any, Any] = {(200, kind): OpenApiTypes.BINARY for kind in (_PNG, _BYTES)}


class TableView(CallerView):
    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """The path names the format, whatever `Accept` a client sends with all its requests."""
        return JSONRenderer(), JSONRenderer.media_type


class TextView(TableView):
    @game_operation("get_board_text", "Get the table as text", returns=_TEXT_ANSWERS)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """For a fixed-width font, at most 32 characters wide. Ranks follow `Accept-Language`."""
        game = find_game(self.player, id)
        text = as_text(visible(game.board), **_captions(game))
        return HttpResponse(text, content_type="text/plain; charset=utf-8")


class PictureView(TableView):
    @game_operation(
        "get_board_picture",
        "Get the table as a picture",
        query=requests.PictureQuery,
        returns=_PICTURE_ANSWERS,
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A PNG that reads well on a phone. Ranks follow `Accept-Language`."""
        query = parse_query(request, requests.PictureQuery)
        game = find_game(self.player, id)
        self.spend(GameLimit.PICTURES)
        with one_at_a_time("pictures"):
            picture = as_png(visible(game.board), width=query.width, **_captions(game))
        kind = _BYTES if request.headers.get("Accept") == _BYTES else _PNG
        return HttpResponse(picture, content_type=kind)


def _captions(game: Game) -> dict[str, Any]:
    return {
        "draw": game.draw,
        "language": language(),
        "turn_overs_left": turn_overs_left(game.board, game.rules),
        "score": game.score,
    }
