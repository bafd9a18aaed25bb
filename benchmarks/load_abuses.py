"""What one client can do to the rest. Each abuse is repeated without a pause on every connection.

They run in this order, as the later ones use up what the earlier ones read.
"""

import http.client
import json
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import count
from typing import NamedTuple
from uuid import uuid4

from benchmarks.crowd import HARD_DECK
from benchmarks.load_data import DRAW, SOLVED
from tests.clients import PASSWORD, RemoteApi, moves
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
        text = answer.read()
        self.answers[method, path.partition("?")[0], answer.status] += 1
        is_small_json = "json" in answer.headers.get("Content-Type", "") and len(text) < 20_000
        return json.loads(text) if is_small_json else {}

    def hold(self, sent, connections):
        """Open these, send this on each, and then neither send nor read."""
        with ExitStack() as held:
            for _ in range(connections):
                with suppress(ConnectionError):
                    place = self.connection.host, self.connection.port
                    held.enter_context(socket.create_connection(place)).sendall(sent)
                    self.answers["", "", "held"] += 1
            time.sleep(max(0, self.until - time.monotonic()))


class Abuse(NamedTuple):
    name: str
    token: str | None
    turn: Callable[[Abuser], object]
    connections: int = 10
    is_repeated: bool = True
    stretch: int = 1  # how many times the usual time it lasts


def each(name, token, *requests, headers=None):
    """These requests in turn. Each is `"METHOD path"`, alone or with a body."""
    parsed = [(one, None) if isinstance(one, str) else one for one in requests]

    def turn(ask):
        for line, body in parsed:
            ask(*line.split(), body, headers)

    return Abuse(name, token, turn)


def abuses(hoard):
    for part in (_connections, _reading, _playing, _accounts, _applications, _undoing, _rulings):
        yield from part(hoard)


def _seated(hoard, **deal):
    api = RemoteApi(hoard.url).sign_in()
    return api.token, f"games/{api.deal(**deal)['id']}"


def _connections(hoard):
    def holding(name, sent, connections):
        return Abuse(name, None, lambda ask: ask.hold(sent, connections), is_repeated=False)

    yield holding("half-sent heads", b"GET /api/v1/ HTTP/1.1\r\nHo", 10)
    yield holding("half-sent bodies", head("POST", "/api/v1/games/", {"Content-Length": 9}), 10)
    yield holding("2,000 silent connections", b"", 200)
    script = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    yield holding("answers left unread", head("GET", script, ADDRESS) * 4, 3)
    yield each("static files", None, f"GET {script}")
    yield each("pages", None, "GET /", f"GET /embed/{hoard.application_id}/", "GET /admin/login/")
    yield each("probes, unknown paths", None, "GET /healthz", "GET /readyz", "GET nowhere/")
    yield each("the index and the docs", None, "GET /api/v1/", "GET docs/")
    yield each("the schema", None, "GET schema/", "GET schema/?format=yaml")


def _reading(hoard):
    token, game = hoard.veteran.token, f"games/{hoard.long['id']}"
    yield each("replays of a long game", token, f"GET {game}/replay/")
    yield each("its log", token, f"GET {game}/log/?limit=1000")
    yield each("its analysis", token, f"POST games/{hoard.ended['id']}/analysis/")
    yield each("its review", token, f"POST games/{hoard.ended['id']}/review/")
    yield each("reviews of a win", token, f"POST games/{hoard.win['id']}/review/")
    yield each(
        "reading games", token, f"GET {game}/", "GET games/current/", "GET daily/", "GET me/"
    )
    yield each("boards as text", token, f"GET {game}/board.txt")
    yield each("the largest pictures", token, f"GET {game}/board.png?width=1600")
    yield each(
        "a veteran's games", token, "GET games/?limit=100&order=time", "GET games/?limit=100"
    )
    yield each("statistics", token, "GET me/stats/", "GET players/veteran/stats/")
    yield each("leaderboards", token, "GET leaderboards/wins/?limit=100&around=me")

    def export(ask):
        """Left after the phase's time, since a whole one takes much longer."""
        ask.connection.request(
            "GET", "/api/v1/me/export/", None, ADDRESS | {"Authorization": f"Bearer {token}"}
        )
        answer = ask.connection.getresponse()
        ask.answers["GET", "/api/v1/me/export/", answer.status] += 1
        while time.monotonic() < ask.until and answer.read(65536):
            pass
        ask.connection.close()

    yield Abuse("a veteran's export", token, export, connections=3)


def _playing(hoard):
    token, game = _seated(hoard)
    yield each("moves", token, (f"POST {game}/move/", DRAW))
    yield each("undo and redo", token, f"POST {game}/undo/", f"POST {game}/redo/")
    yield each("pause and resume", token, f"POST {game}/pause/", f"POST {game}/resume/")
    token, game = _seated(hoard)
    bulk = (f"POST {game}/moves/", {"moves": [DRAW] * 1000})
    yield each("1,000 moves at once", token, bulk)._replace(stretch=BULK_STRETCH)

    token, game = _seated(hoard, deck=HARD_DECK, draw=3)
    analysis, move = ("POST", f"{game}/analysis/"), ("POST", f"{game}/move/", DRAW)
    yield Abuse("moves during analyses", token, lambda ask: ask(*(analysis, move)[ask.number % 2]))

    def on_new_deals(name, deal, *actions):
        def turn(ask):
            if game := ask("POST", "games/", deal).get("id"):
                for action, body in actions:
                    ask("POST", f"games/{game}/{action}/", body)

        return Abuse(name, _seated(hoard)[0], turn, connections=1 if actions else 10)

    line = moves(SOLVED["solution"])
    yield on_new_deals("hints", {"draw": 3}, ("hint", None), ("abandon", None))
    nearly = ("moves", {"moves": line[:-3]})
    yield on_new_deals("wins", {"deck": SOLVED["deck"]}, nearly, ("auto-collect", None))
    yield on_new_deals("hard deals", {"draw": 3, "difficulty": "hard"})
    yield on_new_deals("easy deals", {"draw": 3, "difficulty": "easy"})
    yield on_new_deals("winnable deals of one pass", {"draw": 3, "kind": "winnable", "passes": 1})
    yield on_new_deals("unreadable decks", {"deck": "AS " * 20_000})
    contest = {"rounds": 10, "draw": 3, "difficulty": "easy"}
    yield each("new contests", _seated(hoard)[0], ("POST contests/", contest))


def _accounts(hoard):
    def name():
        return {"username": f"p{uuid4().hex[:20]}"}

    def come_and_go(leaving):
        def turn(ask):
            if token := ask("POST", "auth/guest/").get("token"):
                ask("POST", leaving, None, {"Authorization": f"Bearer {token}"})

        return turn

    login = {"username": "veteran", "password": PASSWORD}
    yield each("logins", None, ("POST auth/login/", login))
    yield each("wrong passwords", None, ("POST auth/login/", login | {"password": "a wrong one"}))
    yield Abuse("sign-ups", None, lambda ask: ask("POST", "auth/register/", login | name()))
    yield Abuse("guests who log out", None, come_and_go("auth/logout/"))
    yield Abuse("guests who delete themselves", None, come_and_go("me/delete/"))
    token = RemoteApi(hoard.url).register(name()["username"]).token
    yield Abuse("renames", token, lambda ask: ask("PATCH", "me/", name()))
    change = {"old_password": PASSWORD, "new_password": PASSWORD}
    yield each("password changes", token, ("POST me/password/", change))


def _applications(hoard):
    key, contest = hoard.application.token, f"contests/{hoard.contest['id']}"

    def churn(ask):
        player = f"players/{uuid4().hex}/"
        for method in ("PUT", "GET"):
            ask(method, f"app/{player}")
        for method in ("PUT", "DELETE"):
            ask(method, f"app/groups/{ask.number}/{player}")
        for method in ("POST", "DELETE"):
            ask(method, f"app/{player}tokens/")
        ask("DELETE", f"app/{player}")

    yield Abuse("an application's players", key, churn)
    lists = ["GET app/", "GET app/players/?limit=100", "GET app/groups/all/players/?limit=100"]
    yield each("its lists", key, *lists, "GET contests/", f"GET {contest}/")
    boards = [f"GET leaderboards/wins/?{few}" for few in ("group=all", f"players={hoard.friends}")]
    yield each("its groups' leaderboards", key, *boards)
    yield each("a full contest's standings", key, f"GET {contest}/standings/?limit=100")
    first = {"Kosynka-Player": "0"}
    yield each("its rounds", key, (f"POST {contest}/games/", {"round": 1}), headers=first)
    struck = f"{contest}/struck/{hoard.entrant['id']}/"
    yield each("striking out", key, f"PUT {struck}", f"DELETE {struck}")
    yield each("closing it", key, f"POST {contest}/close/")._replace(is_repeated=False)
    yield each("its replays", key, f"GET {contest}/games/{hoard.round['id']}/replay/")


def _undoing(hoard):
    token, undo = hoard.veteran.token, f"games/{hoard.long['id']}/undo/"
    back = count(hoard.sizes.steps - 2, -2)
    yield Abuse(
        "two steps back in a long game",
        token,
        lambda ask: ask("POST", undo, {"to_move": max(next(back), hoard.sizes.steps * 3 // 4)}),
    )
    bulk = (f"POST {undo}", {"to_move": 0})
    yield each("back to its start", token, bulk)._replace(stretch=BULK_STRETCH)


def _rulings(hoard):
    cookies = hoard.operator.cookies
    operator = {
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "X-CSRFToken": cookies["csrftoken"],
    }
    player = f"POST /admin/players/player/{hoard.veteran.player['id']}/rule"
    game = f"POST /admin/games/game/{hoard.win['id']}/rule"
    contest = f"/admin/contests/contest/{hoard.contest['id']}"
    for name, *requests in [
        ("banning a veteran", f"{player}/ban/", f"{player}/unban/"),
        ("disqualifying their win", f"{game}/disqualify/", f"{game}/restore/"),
        ("the panel's lists", "GET /admin/", "GET /admin/games/game/", "GET /admin/leaderboards/"),
        ("its exports", "GET /admin/games/game/export/", f"GET {contest}/export/"),
    ]:
        yield each(name, None, *requests, headers=operator)._replace(connections=1)
    leaving = ("POST me/delete/", {"password": PASSWORD})
    deletion = each("deleting a veteran", hoard.veteran.token, leaving)
    yield deletion._replace(connections=1, is_repeated=False)

    def delete_the_application(ask):
        path = f"players/application/{hoard.application_id}/delete/"
        ask.answers["POST", path, hoard.operator.open(path, {"post": "yes"}).status] += 1

    yield Abuse("deleting an application", None, delete_the_application, 1, is_repeated=False)
