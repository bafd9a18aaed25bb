"""One abuse of each kind. Each is repeated without a pause on all of the abuser's connections."""

import http.client
import json
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple
from uuid import uuid4

from benchmarks.crowd import HARD_DECK
from benchmarks.load_data import DRAW
from tests.clients import PASSWORD, RemoteApi
from tests.faults.wire import head

ADDRESS = {"X-Forwarded-For": "192.0.2.66"}
# A minute's allowance of steps goes in one burst, which would be most of a short phase.
BULK_STRETCH = 6


class Abuser:
    """One of the client's connections. It does not stop at a refusal, and counts the answers."""

    def __init__(self, token, number, until):
        self.token, self.number, self.until = token, number, until
        self.answers = Counter()

    def connect(self, url):
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=120)
        return self

    def __call__(self, method, path, body=None, headers=None):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        sent = ADDRESS | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        sent |= {"Content-Type": "application/json"} | (headers or {})
        self.connection.request(method, path, body and json.dumps(body), sent)
        answer = self.connection.getresponse()
        answer.read()
        self.answers[answer.status] += 1

    def hold(self, sent, connections):
        """Open these, send this on each, and then neither send nor read."""
        with ExitStack() as held:
            for _ in range(connections):
                with suppress(ConnectionError):
                    place = self.connection.host, self.connection.port
                    held.enter_context(socket.create_connection(place)).sendall(sent)
                    self.answers["held"] += 1
            time.sleep(max(0, self.until - time.monotonic()))


class Abuse(NamedTuple):
    name: str
    token: str | None
    turn: Callable[[Abuser], object]
    connections: int = 10
    is_repeated: bool = True
    stretch: int = 1  # how many times the usual time it lasts


def each(name, token, *requests):
    """These requests in turn. Each is `"METHOD path"`, alone or with a body."""
    parsed = [(one, None) if isinstance(one, str) else one for one in requests]

    def turn(ask):
        for line, body in parsed:
            ask(*line.split(), body)

    return Abuse(name, token, turn)


def abuses(hoard):
    """The last one deletes what the others read."""
    yield Abuse("half-sent requests", None, _half_send, is_repeated=False)
    script = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    unread = head("GET", script, ADDRESS) * 4
    yield Abuse("answers left unread", None, lambda ask: ask.hold(unread, 3), is_repeated=False)
    yield each("pages", None, "GET /", "GET /admin/login/")
    yield Abuse("made-up tokens", None, _make_up_a_token, connections=50)
    login = {"username": "veteran", "password": PASSWORD}
    yield each("password hashes", None, ("POST auth/login/", login))

    token, game = _new_game(hoard)
    yield each("a flood of moves", token, (f"POST {game}/move/", DRAW))._replace(connections=50)
    token, game = _new_game(hoard)
    bulk = (f"POST {game}/moves/", {"moves": [DRAW] * 1000})
    yield each("1,000 moves at once", token, bulk)._replace(stretch=BULK_STRETCH)
    token, game = _new_game(hoard, deck=HARD_DECK, draw=3)
    yield each("the solver", token, f"POST {game}/analysis/")

    veteran, game = hoard.veteran.token, f"games/{hoard.long['id']}"
    yield each("replays of a long game", veteran, f"GET {game}/replay/")
    yield each("the largest pictures", veteran, f"GET {game}/board.png?width=1600")
    yield Abuse("a veteran's export", veteran, _export, connections=3)
    standings = f"GET contests/{hoard.contest['id']}/standings/?limit=100"
    yield each("a full contest's standings", hoard.application.token, standings)
    deletion = each("deleting a veteran", veteran, ("POST me/delete/", {"password": PASSWORD}))
    yield deletion._replace(connections=1, is_repeated=False)


def _new_game(hoard, **deal):
    api = RemoteApi(hoard.url).sign_in()
    return api.token, f"games/{api.deal(**deal)['id']}"


def _half_send(ask):
    half_a_body = head("POST", "/api/v1/games/", {"Content-Length": 9})
    ask.hold([b"", b"GET /api/v1/ HTTP/1.1\r\nHo", half_a_body][ask.number % 3], 100)


def _make_up_a_token(ask):
    ask("GET", "me/", None, {"Authorization": f"Bearer ksk_{uuid4().hex}"})


def _export(ask):
    """Left when the phase ends, since a whole one takes much longer."""
    headers = ADDRESS | {"Authorization": f"Bearer {ask.token}"}
    ask.connection.request("GET", "/api/v1/me/export/", None, headers)
    answer = ask.connection.getresponse()
    ask.answers[answer.status] += 1
    while time.monotonic() < ask.until and answer.read(65536):
        pass
    ask.connection.close()
