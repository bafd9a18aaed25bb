"""Dealing games and reading them."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, requests, responses, schemas
from games.api.base import (
    charge_for_reading,
    dealt_response,
    game_operation,
    queue_if_expensive,
    replay_response,
)
from games.api.deal_requests import DealRequest, DeckRequest
from games.clock import current_time
from games.limits import GameLimit
from games.models import RANKED, Status
from games.services import dealing, history
from games.services.history import find_game
from games.services.log import entries_of
from kosynka.http.paging import next_url, page, page_schema, read_cursor
from kosynka.http.requests import parse_body, parse_query
from kosynka.http.responses import rfc3339
from kosynka.players.views import CallerView

_FILTERS = ("status", "draw", "passes", "scoring", "kind")
_ORDERS = {
    "newest": ("-created_at", "id"),
    "time": ("elapsed_ms", "ended_at", "id"),
    "moves": ("moves", "ended_at", "id"),
}
_LOCATION = OpenApiParameter(
    "Location", str, OpenApiParameter.HEADER, description="The game's path.", response=[200, 201]
)


class GameListView(CallerView):
    @game_operation(
        "deal",
        "Deal a new game",
        body=DealRequest,
        problems=[],
        examples=examples.DEALS,
        returns={201: schemas.GameSerializer, 200: schemas.GameSerializer},
        parameters=[_LOCATION],
    )
    def post(self, request: Request) -> Response:
        """Abandons the game that it replaces. A repeated `id` or an active daily game gets 200."""
        body = parse_body(request, DealRequest)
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
        body=DeckRequest,
        problems=[],
        returns={200: schemas.DeckRulesSerializer},
        tag="games",
    )
    def post(self, request: Request) -> Response:
        """For a form that shows them before dealing. Stores nothing."""
        named = parse_body(request, DeckRequest).deck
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
        steps = min(query.limit, game.log_length)
        charge_for_reading(self, steps)
        with queue_if_expensive(self, steps):
            after = int(read_cursor(query.cursor, "seq")[0]) if query.cursor else 0
            entries = entries_of(game, after, last := after + query.limit)
            following = next_url(request, [last], "seq") if last < game.log_length else None
            return Response({"results": [*map(responses.entry_json, entries)], "next": following})


class ReplayView(CallerView):
    @game_operation("get_replay", "Get the line of play", returns={200: schemas.ReplaySerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """The opening board and the steps from there, without what was undone."""
        return replay_response(self, find_game(self.player, id))
