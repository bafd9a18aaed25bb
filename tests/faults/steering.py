"""Gives Schemathesis's requests real players, games and contests, to get them past the door."""

import random
import uuid
from contextlib import suppress

from tests.clients import PASSWORD, RemoteApi, moves
from tests.data import rows

ROW = next(row for row in rows("solved") if row["draw"] == 1)
LINE = ROW["solution"].split()
# How much of the solution each kind of game has behind it. One more move is made and undone.
STAGES = {"ending": len(LINE) - 3, "opening": 4}


class Table:
    """One player and their games, for the requests of one operation."""

    def __init__(self, url, key, mailbox, seed):
        self.url, self.mailbox, self.random, self.statuses = url, mailbox, random.Random(seed), []
        self.application = RemoteApi(url)
        self.application.token = key
        self.sit_down()

    def sit_down(self):
        self.api = RemoteApi(self.url).register(self.new_name())
        self.won = self.api.play(self.api.deal(deck=ROW["deck"]), ROW["solution"])
        self.game = self.contest = None

    def new_name(self):
        return f"p{uuid.uuid4().hex[:16]}"

    def deal(self, stage):
        game = self.api.play(self.api.deal(deck=ROW["deck"]), " ".join(LINE[: STAGES[stage] + 1]))
        self.game = self.api.act(game, "undo").ok()
        self.next_move = moves(LINE[STAGES[stage]])[0]

    def enter_a_contest(self, is_closed):
        self.contest = self.api.post("contests/", {"kind": "random"}).ok(201)
        self.round = self.api.post(f"contests/{self.contest['id']}/games/", {"round": 1}).ok(201)
        if is_closed:
            self.api.post(f"contests/{self.contest['id']}/close/").ok()

    def ranked_win(self):
        """Hints win nearly every easy deal."""
        for _ in range(10):
            game = self.api.deal(difficulty="easy")
            while not game["can"]["collect"] and (move := self.api.act(game, "hint").ok()["move"]):
                game = self.api.act(game, "move", move).ok()
            if game["can"]["collect"]:
                return self.api.act(game, "auto-collect").ok()
        raise AssertionError("Hints won none of ten easy deals.")

    def emailed_code(self, for_reset):
        address = f"{self.new_name()}@example.org"

        def code():
            return next(
                letter.code
                for letter in iter(self.mailbox.next_letter, None)
                if letter.to == address
            )

        self.api.call("PUT", "me/email/", {"email": address, "password": PASSWORD}).ok(202)
        if for_reset:
            self.api.post("auth/email/confirm/", {"code": code()}).ok(204)
            self.api.post("auth/reset/", {"email": address}).ok(202)
        return code()

    def first_body(self, path):
        """For the routes that need something which works only once."""
        match path.removeprefix("/api/v1/"):
            case "decks/read/":
                return {"deck": ROW["deck"]}
            case "me/merge/":
                return {"guest_token": RemoteApi(self.url).sign_in().token}
            case "app/players/{external_id}/merge/":
                self.application.call("PUT", "app/players/visitor/")
                return {"from": "visitor"}
            case "auth/email/confirm/":
                return {"code": self.emailed_code(for_reset=False)}
            case "auth/reset/confirm/":
                return {"code": self.emailed_code(for_reset=True), "password": PASSWORD}
        return None

    def real_values(self, path, name):
        """For the parameters in this route's path."""
        if path.startswith("/api/v1/app/games/"):
            self.application.call("PUT", "app/players/masha/")
            return {
                "id": self.application.post("games/", {}, {"Kosynka-Player": "masha"}).json["id"]
            }
        if path.startswith("/api/v1/players/{player}/games/"):
            self.won = self.won if self.won["ranked"] else self.ranked_win()
            return {"player": self.api.player["id"], "game_id": self.won["id"]}
        if path == "/api/v1/contests/{id}/" and not self.has_succeeded:
            return {"id": self.api.post("contests/", {"kind": "random"}).ok(201)["id"]}
        if path.startswith("/api/v1/app/"):
            for resource in ("app/players/masha/", "app/groups/chat/players/masha/"):
                self.application.call("PUT", resource)
            return {"external_id": "masha", "group": "chat"}
        if path.startswith("/api/v1/contests/{id}/"):
            if self.contest is None:
                self.enter_a_contest(is_closed=path.endswith("/replay/"))
            ids = self.contest["id"], self.round["id"], self.api.player["id"]
            return dict(zip(("id", "game_id", "player_id"), ids, strict=True))
        if self.game is None:
            self.deal("ending" if name == "auto_collect" else "opening")
        is_ended = path.endswith("/review/") or (self.has_succeeded and self.random.random() < 0.15)
        return {"id": (self.won if is_ended else self.game)["id"], "player": self.api.player["id"]}

    def steer(self, case):
        """Change the request in place, and return the headers to send with it."""
        name = case.operation.definition.raw["operationId"]
        real = self.real_values(case.path, name)
        # Until one request has succeeded, and for a third after that, values are made to fit.
        fitted = not self.has_succeeded or self.random.random() < 1 / 3
        for parameter, value in case.path_parameters.items():
            if parameter in real and (fitted or (_is_uuid(value) and self.random.random() < 0.9)):
                case.path_parameters[parameter] = real[parameter]
        if case.headers and (fitted or self.random.random() < 0.8):
            case.headers.pop("Kosynka-Player", None)
        if not self.has_succeeded:
            case.query = {}
        if fitted and isinstance(case.body, dict):
            case.body = self.fit(name, case.body)
            if not self.has_succeeded:
                case.body = self.first_body(case.path) or case.body
        caller = self.application if case.path.startswith("/api/v1/app/") else self.api
        anonymous = not fitted and self.random.random() < 0.1
        return {
            "Accept-Language": self.random.choice(["en", "ru"]),
            **({} if anonymous else {"Authorization": f"Bearer {caller.token}"}),
        }

    def fit(self, name, body):
        """The body, with right values in the fields that no generator could guess."""
        right = {
            "to_move": 1,
            "round": 1,
            "username": self.api.player["username"] if name == "log_in" else self.new_name(),
            **dict.fromkeys(["password", "old_password", "new_password"], PASSWORD),
        }
        wanted = {"password": PASSWORD} if name == "delete_me" else {}
        if self.game:
            right |= {"version": self.game["version"], "moves": [self.next_move]}
            right |= dict.fromkeys(["from", "card", "to", "text"]) | self.next_move
            wanted |= self.next_move if name == "move" else {}
        return {field: right.get(field, value) for field, value in body.items()} | wanted

    def note(self, case, response):
        """Make up for what a request has used up: the token, the player or the game."""
        self.statuses.append(response.status_code)
        if response.status_code >= 300 or case.method.upper() not in ("POST", "PATCH"):
            return
        if case.path.startswith("/api/v1/games/"):
            self.game = None
        elif case.path.endswith("/close/"):
            self.contest = None
        elif response.status_code == 204 or case.path.endswith("/reset/confirm/"):
            self.sit_down()

    @property
    def has_succeeded(self):
        return any(status in (200, 201, 202, 204) for status in self.statuses)


def _is_uuid(value):
    with suppress(ValueError):
        return bool(uuid.UUID(str(value)))
    return False
