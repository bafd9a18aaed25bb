"""What the games' views share: responses, and the limits on reading long games."""

from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from django.urls import reverse
from rest_framework.response import Response

from games.api.problems import GameCode
from games.api.responses import game_json, replay_json
from games.api.schemas import GameProblemSerializer, GameSerializer, IllegalMoveProblemSerializer
from games.clock import current_time
from games.limits import GameLimit
from games.models import Game
from games.services.log import line_of
from games.services.turns import Turn
from kosynka.http.addresses import client_of
from kosynka.http.limits.concurrency import expensive
from kosynka.http.limits.counters import spend
from kosynka.http.problems import Code
from kosynka.http.views import operation
from kosynka.players.views import CallerView

MANY_STEPS = 250

# The errors that any change to a game may get.
IN_PLAY = (Code.NOT_FOUND, GameCode.STALE_VERSION, GameCode.GAME_OVER)
SECRET_DEAL = (GameCode.DAILY_IN_PROGRESS, GameCode.CONTEST_IN_PROGRESS)

game_operation = partial(
    operation,
    returns={200: GameSerializer},
    problems=[Code.NOT_FOUND],
    problem_shapes={409: GameProblemSerializer, 422: IllegalMoveProblemSerializer},
)


def throttle_key(view: CallerView) -> Hashable:
    """Limits are counted by the caller's id, or by their address if they sent no token."""
    return view.caller.id or client_of(view.request).limited_as


def queue_if_expensive(view: CallerView, steps: int) -> AbstractContextManager[None]:
    """Work on more steps than an ordinary game has runs one request at a time."""
    return expensive("steps") if steps >= MANY_STEPS else nullcontext()


def charge_for_reading(view: CallerView, steps: int) -> None:
    if steps >= MANY_STEPS:
        spend(GameLimit.REPLAYS, throttle_key(view), steps // MANY_STEPS)


def dealt_response(game: Game, is_new: bool) -> Response:
    return Response(
        game_json(game, current_time()),
        status=201 if is_new else 200,
        headers={"Location": reverse("game", args=[game.id])},
    )


def replay_response(view: CallerView, game: Game, **extra: object) -> Response:
    charge_for_reading(view, game.moves)
    with queue_if_expensive(view, game.moves):
        return Response(replay_json(game, line_of(game)) | extra)


def turn_response(turn: Turn) -> Response:
    return Response(game_json(turn.game, turn.now, turn.steps, turn.is_repeat))
