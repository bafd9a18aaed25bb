"""Nothing crosses between worlds, on any route of the OpenAPI document."""

import re
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.db import transaction

from games.models import Deal, Game
from kosynka.http.index import openapi_document
from tests.applications import LocalApplication
from tests.clients import PASSWORD, LocalApi
from tests.stats.results import player_of, win

GAME, CONTEST, PLAYER = "games/<game>/", "contests/<contest>/", "app/players/<external_id>/"
MEMBER = "app/groups/<group>/players/<external_id>/"
ACTIONS = "undo redo hint auto-collect pause resume abandon analysis review"
SIGN_IN = {"username": "newcomer", "password": PASSWORD}

# Requests that name something of a world's. From outside it, it is as if that did not exist.
NAMING = [
    *[("GET", GAME + part, None) for part in ("", "log/", "replay/", "board.txt", "board.png")],
    *[("POST", f"{GAME}{action}/", {}) for action in ACTIONS.split()],
    ("POST", GAME + "move/", {"from": "stock"}),
    ("POST", GAME + "moves/", {"moves": [{"from": "stock"}]}),
    ("GET", "players/<player>/stats/", None),
    ("GET", "players/<username>/stats/", None),
    ("GET", "players/<player>/games/<won>/replay/", None),
    ("GET", "leaderboards/wins/?players=<player>", None),
    ("GET", "leaderboards/wins/?group=<group>", None),
    *[(method, PLAYER, None) for method in ("GET", "PUT", "DELETE")],
    *[(method, PLAYER + "tokens/", None) for method in ("POST", "DELETE")],
    *[(method, MEMBER, None) for method in ("PUT", "DELETE")],
    ("GET", "app/groups/<group>/players/", None),
    ("PATCH", "app/groups/<group>/", {"name": "renamed"}),
    ("GET", PLAYER + "export/", None),
    ("POST", "app/players/anna/merge/", {"from": "<external_id>"}),
    *[(method, "app/games/<won>/disqualified/", None) for method in ("PUT", "DELETE")],
    ("GET", "contests/?group=<group>", None),
    ("POST", "contests/", {"game": "<won>"}),
    ("POST", "contests/", {"players": ["<player>"], "kind": "random"}),
    ("POST", "contests/", {"request_id": "<request_id>", "kind": "random"}),
    *[("GET", CONTEST + part, None) for part in ("", "standings/", "games/<round>/replay/")],
    ("POST", CONTEST + "games/", {"round": 1}),
    ("POST", CONTEST + "close/", {}),
    ("PATCH", CONTEST, {"name": "Renamed"}),
    ("DELETE", CONTEST, None),
    *[(method, CONTEST + "struck/<player>/", None) for method in ("PUT", "DELETE")],
]
# Requests that name nothing, and so answer for the caller's own world.
OTHERS = [
    *[("GET", path, None) for path in ("", "games/", "games/current/", "daily/", "contests/")],
    *[
        ("GET", path, None)
        for path in (
            "me/",
            "me/stats/",
            "me/skill/",
            "me/daily/",
            "me/export/",
            "app/",
            "app/players/",
        )
    ],
    *[
        ("GET", f"leaderboards/{metric}/", None)
        for metric in ("wins", "time", "moves", "score", "bank", "skill")
    ],
    *[("GET", path, None) for path in ("app/events/", "contests/?invited=true")],
    ("POST", "games/", {"kind": "daily"}),
    ("POST", "decks/read/", {"deck": "kpatience:24"}),
    ("POST", "auth/guest/", {}),
    ("POST", "auth/register/", SIGN_IN),
    ("POST", "auth/login/", SIGN_IN),
    ("POST", "auth/logout/", {}),
    ("PATCH", "me/", {"username": "newcomer"}),
    ("POST", "me/password/", {"old_password": PASSWORD, "new_password": "a black jack below"}),
    ("POST", "me/delete/", {}),
    ("GET", "app/groups/", None),
    ("POST", "me/merge/", {"guest_token": "ksk_unknown"}),
    ("PUT", "me/email/", {"email": "a@example.org", "password": PASSWORD}),
    ("DELETE", "me/email/", None),
    ("POST", "auth/email/confirm/", {"code": "unknown"}),
    ("POST", "auth/reset/", {"email": "a@example.org"}),
    ("POST", "auth/reset/confirm/", {"code": "unknown", "password": PASSWORD}),
]


class World:
    """A player with one of everything, and every way of calling from their world."""

    def __init__(self, name, application=None):
        self.key = application
        if application:
            # The same external id is in use in every application.
            win(player_of(application.acting_as("anna")))
            self.player = application.acting_as(f"{name}-player", display_name=f"{name}-name")
            application.put(f"app/groups/{name}-group/players/{name}-player/").ok(204)
            self.callers = [application, self.player, application.browser_of("anna")]
        else:
            win(player_of(LocalApi().sign_in()))
            self.player = LocalApi().register(f"{name}-name")
            self.callers = [LocalApi(), LocalApi().sign_in()]
        won, request_id = win(player_of(self.player)), str(uuid4())
        Game.objects.filter(id=won.id).update(moves=0)  # it has no log to replay
        self.player.deal(kind="daily")
        contest = self.player.post("contests/", {"request_id": request_id, "kind": "random"}).ok(
            201
        )
        entry = self.player.post(f"contests/{contest['id']}/games/", {"round": 1}).ok(201)
        self.names = {
            "player": self.player.player["id"],
            "username": self.player.player["username"],
            "display_name": f"{name}-name",
            "external_id": f"{name}-player",
            "group": f"{name}-group",
            "game": self.player.play(self.player.deal(), "draw")["id"],
            "won": str(won.id),
            "contest": contest["id"],
            "round": entry["id"],
            "request_id": request_id,
        }

    def state(self):
        """What an outsider must not be able to change."""
        export = self.player.get("me/export/").ok()
        contest = self.player.get(f"contests/{self.names['contest']}/standings/").ok()
        return export, contest, self.player.get("contests/").ok()


@pytest.fixture
def worlds(db, clock):
    return [World("public"), *(World(name, LocalApplication()) for name in ("first", "second"))]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def filled(part, names):
    if isinstance(part, dict):
        return {name: filled(value, names) for name, value in part.items()}
    if isinstance(part, list):
        return [filled(value, names) for value in part]
    return re.sub(r"<(\w+)>", lambda name: names[name[1]], part) if isinstance(part, str) else part


def send(client, request, names):
    return client.call(*filled(list(request), names))


def outsiders(worlds, own):
    return [caller for world in worlds if world is not own for caller in world.callers]


def test_the_walk_knows_every_route():
    known = [f"{method} /api/v1/{path.partition('?')[0]}" for method, path, _ in NAMING + OTHERS]
    for path, methods in openapi_document()["paths"].items():
        for method in methods:
            pattern = re.sub(r"\{\w+\}", "[^/]+", f"{method.upper()} {path}")
            assert any(re.fullmatch(pattern, call) for call in known), (method, path)


def test_from_inside_each_request_finds_what_it_names(worlds):
    """Or the walk would prove nothing."""
    own = worlds[1]
    for request in NAMING:
        with undone():
            reply = send(
                own.key if request[1].startswith("app/") else own.player, request, own.names
            )
        assert reply.status in (200, 201, 204, 409), (request, reply.text)


@pytest.mark.parametrize("inside", [0, 1], ids=["the public world", "an application's"])
def test_from_outside_nothing_is_seen_or_changed(worlds, inside):
    own = worlds[inside]
    made_up, before = {name: str(uuid4()) for name in own.names}, own.state()
    for caller in outsiders(worlds, own):
        for request in NAMING + OTHERS:
            with undone():
                reply = send(caller, request, own.names)
                if reply.status < 400 and request[0] != "GET":
                    assert own.state() == before, request
            assert reply.status < 500, request
            for name, secret in own.names.items():
                assert secret not in reply.text or f"<{name}>" in str(request), (request, name)
            if request in NAMING:
                with undone():
                    usual = send(caller, request, made_up)
                assert reply.status == usual.status, (request, reply.text)
                if reply.status >= 400 or request[0] == "GET":
                    assert reply.text == usual.text, request


def test_a_cursor_leads_nowhere_in_another_world(worlds):
    own = worlds[1]
    pages = [own.key.get(f"{path}?limit=1") for path in ("app/players/", "leaderboards/wins/")]
    for url in [page.ok()["next"] for page in (*pages, own.player.get("games/?limit=1"))]:
        for caller in outsiders(worlds, own):
            text = caller.get(url).text
            assert not [secret for secret in own.names.values() if secret in text]


def test_a_retried_id_never_returns_another_worlds_game(worlds):
    for own in worlds:
        before = own.state()
        for other in [world.player for world in worlds if world is not own]:
            other.post("games/", {"id": own.names["game"]}).problem(400, "invalid")
        assert own.state() == before


def test_each_world_has_a_daily_deal_of_its_own(worlds):
    decks = Deal.objects.filter(kind="daily").values_list("deck", flat=True)
    assert len(set(decks)) == len(worlds)
