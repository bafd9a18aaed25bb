"""Gives Schemathesis's requests a real player and real games, so that they get past the door."""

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

    def __init__(self, url, seed):
        self.url, self.random, self.statuses = url, random.Random(seed), []
        self.sit_down()

    def sit_down(self):
        self.api = RemoteApi(self.url).register(self.new_name())
        self.won = self.api.play(self.api.deal(deck=ROW["deck"]), ROW["solution"])
        self.game = None

    def new_name(self):
        return f"p{uuid.uuid4().hex[:16]}"

    def deal(self, stage):
        game = self.api.play(self.api.deal(deck=ROW["deck"]), " ".join(LINE[: STAGES[stage] + 1]))
        self.game = self.api.act(game, "undo").ok()
        self.next_move = moves(LINE[STAGES[stage]])[0]

    def steer(self, case):
        """Change the request in place, and return the headers to send with it."""
        name = case.operation.definition.raw["operationId"]
        if self.game is None:
            self.deal("ending" if name == "auto_collect" else "opening")
        # Until one request has succeeded, and for a third after that, values are made to fit.
        fitted = not self.has_succeeded or self.random.random() < 1 / 3
        for parameter, value in case.path_parameters.items():
            if parameter == "player" and fitted:
                case.path_parameters["player"] = self.api.player["username"]
            elif parameter == "id" and _is_uuid(value) and (fitted or self.random.random() < 0.9):
                ended = not fitted and self.random.random() < 0.2
                case.path_parameters["id"] = (self.won if ended else self.game)["id"]
        if fitted and isinstance(case.body, dict):
            case.body = self.fit(name, case.body)
        anonymous = not fitted and self.random.random() < 0.1
        return {
            "Accept-Language": self.random.choice(["en", "ru"]),
            **({} if anonymous else {"Authorization": f"Bearer {self.api.token}"}),
        }

    def fit(self, name, body):
        """The body, with right values in the fields that no generator could guess."""
        right = {
            "version": self.game["version"],
            "to_move": 1,
            "moves": [self.next_move],
            "username": self.api.player["username"] if name == "log_in" else self.new_name(),
            **dict.fromkeys(["password", "old_password", "new_password"], PASSWORD),
            **{"from": None, "card": None, "to": None} | self.next_move,
        }
        wanted = {"move": self.next_move, "delete_me": {"password": PASSWORD}}.get(name, {})
        return {field: right.get(field, value) for field, value in body.items()} | wanted

    def note(self, case, response):
        """Make up for what a request has used up: the token, the player or the game."""
        self.statuses.append(response.status_code)
        if response.status_code >= 300 or case.method.upper() not in ("POST", "PATCH"):
            return
        if case.path.startswith("/api/v1/games/"):
            self.game = None
        elif response.status_code == 204:
            self.sit_down()

    @property
    def has_succeeded(self):
        return any(status in (200, 201, 204) for status in self.statuses)


def _is_uuid(value):
    with suppress(ValueError):
        return bool(uuid.UUID(str(value)))
    return False
