"""Dealing games, reading them, and disqualifying them."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, requests, responses, schemas
from games.api.base import dealt_response, game_operation, reading_steps, replay_response
from games.api.messages import language
from games.clock import current_time
from games.limits import GameLimit
from games.models import RANKED, Game, Status
from games.pictures.png import as_png
from games.pictures.text import as_text
from games.rules import turn_overs_left, visible
from games.services import dealing, history
from games.services.ending import set_disqualified
from games.services.errors import NoSuchGameError
from games.services.history import find_game
from games.services.log import entries_of
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.http.paging import next_url, page, page_schema, read_cursor
from kosynka.http.requests import parse_body, parse_query
from kosynka.http.responses import rfc3339
from kosynka.panel.history import log_change_by_key
from kosynka.players.errors import AccountDeletedError
from kosynka.players.views import CallerView, IsApplication

_FILTERS = ("status", "draw", "passes", "scoring", "kind")
_ORDERS = {
    "newest": ("-created_at", "id"),
    "time": ("elapsed_ms", "ended_at", "id"),
    "moves": ("moves", "ended_at", "id"),
}
_LOCATION = OpenApiParameter(
    "Location", str, OpenApiParameter.HEADER, description="The game's path.", response=[200, 201]
)
_PNG = "image/png"
_BYTES = "application/octet-stream"  # some client generators support no image type
_TEXT_ANSWERS: dict[Any, Any] = {(200, "text/plain"): OpenApiTypes.STR}
_PICTURE_ANSWERS: dict[Any, Any] = {(200, kind): OpenApiTypes.BINARY for kind in (_PNG, _BYTES)}

ruling_operation = partial(game_operation, tag="applications", returns={204: None})


class GameListView(CallerView):
    @game_operation(
        "deal",
        "Deal a new game",
        body=requests.DealRequest,
        problems=[],
        examples=examples.DEALS,
        returns={201: schemas.GameSerializer, 200: schemas.GameSerializer},
        parameters=[_LOCATION],
    )
    def post(self, request: Request) -> Response:
        """Abandons the game that it replaces. A repeated `id` or an active daily game gets 200."""
        body = parse_body(request, requests.DealRequest)
        self.spend(GameLimit.DEALS)
        game, is_new = dealing.new_game(
            self.player,
            body.rules,
            body.deck,
            body.id,
            kind=body.kind,
            difficulty=body.difficulty,
            number=body.number,
            day=body.date,
            practice=body.ranked is False,
            rated=body.rated,
        )
        return dealt_response(game, is_new)

    @game_operation(
        "list_games",
        "List my games",
        query=requests.GamesQuery,
        problems=[],
        returns={200: page_schema("GamePage", schemas.GameSummarySerializer)},
    )
    def get(self, request: Request) -> Response:
        """Newest first. Deals that ended untouched are left out."""
        query = parse_query(request, requests.GamesQuery)
        filters = {name: value for name in _FILTERS if (value := getattr(query, name))}
        games, now = history.games_of(self.player).filter(**filters), current_time()
        if query.ranked is not None:
            games = games.filter(RANKED if query.ranked else ~RANKED)
        if query.order != "newest":
            games = games.filter(status=Status.WON)
        order = _ORDERS[query.order]
        return Response(
            page(request, query, games, order, lambda game: responses.summary_json(game, now))
        )


class ReadDeckView(CallerView):
    @game_operation(
        "read_deck",
        "Read the rules that a deck names",
        body=requests.DeckRequest,
        problems=[],
        returns={200: schemas.DeckRulesSerializer},
        tag="games",
    )
    def post(self, request: Request) -> Response:
        """For a form that shows them before dealing. Stores nothing."""
        named = parse_body(request, requests.DeckRequest).deck
        return Response({"draw": named.draw, "passes": named.passes, "number": named.number})


class DailyView(CallerView):
    @game_operation(
        "get_daily",
        "Look at today's daily deal",
        query=requests.DailyQuery,
        returns={200: schemas.DailySerializer},
        problems=[],
        tag="games",
    )
    def get(self, request: Request) -> Response:
        """Starts nothing: deal with `kind: daily` to play."""
        query, now = parse_query(request, requests.DailyQuery), current_time()
        daily = history.todays_daily(self.player, query.draw, now)
        return Response(
            {
                "date": daily.day.isoformat(),
                "ends_at": rfc3339(daily.ends_at),
                "game": daily.game and responses.game_json(daily.game, now),
            }
        )


class CurrentGameView(CallerView):
    @game_operation("get_current_game", "Get my active game")
    def get(self, request: Request) -> Response:
        """The ordinary active game. Today's daily games and contests' rounds are separate."""
        return Response(responses.game_json(history.current_game(self.player), current_time()))


class GameView(CallerView):
    @game_operation("get_game", "Get a game")
    def get(self, request: Request, id: UUID) -> Response:
        """Reading a game changes nothing, the clock included."""
        return Response(responses.game_json(find_game(self.player, id), current_time()))


class LogView(CallerView):
    @game_operation(
        "get_log",
        "List every step ever made",
        query=requests.LogQuery,
        returns={200: page_schema("LogPage", schemas.LogEntrySerializer)},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Oldest first, undos and redos included."""
        query = parse_query(request, requests.LogQuery)
        game = find_game(self.player, id)
        with reading_steps(self, min(query.limit, game.log_length)):
            after = int(read_cursor(query.cursor, "seq")[0]) if query.cursor else 0
            entries = entries_of(game, after, last := after + query.limit)
            following = next_url(request, [last], "seq") if last < game.log_length else None
            return Response({"results": [*map(responses.entry_json, entries)], "next": following})


class ReplayView(CallerView):
    @game_operation("get_replay", "Get the line of play", returns={200: schemas.ReplaySerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """The opening board and the steps from there, without what was undone."""
        return replay_response(self, find_game(self.player, id))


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


class DisqualifiedView(CallerView):
    permission_classes = [IsApplication]
    takes_acting_player = False

    @ruling_operation("disqualify_game", "Disqualify a game")
    def put(self, request: Request, id: UUID) -> Response:
        """Unranks the game, ended or not. It stays in its player's own statistics."""
        return self._rule(id, disqualified=True)

    @ruling_operation("restore_game", "Restore a disqualified game")
    def delete(self, request: Request, id: UUID) -> Response:
        """A game that is also unranked for another reason stays unranked."""
        return self._rule(id, disqualified=False)

    def _rule(self, game_id: UUID, disqualified: bool) -> Response:
        games = Game.objects.filter(player__application=self.caller.world).select_related("player")
        try:
            game = games.get(id=game_id)
            with transaction.atomic():
                if set_disqualified(game, disqualified):
                    note = _("Disqualified") if disqualified else _("Restored")
                    log_change_by_key(game.player_id, game, note)
        except (Game.DoesNotExist, AccountDeletedError):
            raise NoSuchGameError from None
        return Response(status=204)
