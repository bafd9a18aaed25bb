"""Players who keep playing through a fault, and remember what the server acknowledged."""

import http.client
import random
import re
import threading
from contextlib import contextmanager

from tests.clients import RemoteApi
from tests.data import rows
from tests.deployment.programs import wait_until

MOST_REQUESTS = 2000  # for each player
PAUSE_SECONDS = 0.1  # after a failure


class Regular:
    """Plays legal moves, undos and redos at random, as a careful front-end would send them."""

    def __init__(self, url, seed):
        row = rows("solved")[seed]
        self.api, self.random = RemoteApi(url).sign_in(), random.Random(seed)
        self.game = self.api.deal(deck=row["deck"], draw=row["draw"])
        self.acknowledged = {}  # by its number in the log: the step
        self.refusals, self.broken_connections = [], 0

    def play_until(self, stop):
        for _ in range(MOST_REQUESTS):
            if stop.wait(0 if self.take_turn() else PAUSE_SECONDS):
                return

    def take_turn(self):
        choices = [("move", move) for move in self.game["legal_moves"]]
        choices += [(action, {}) for action in ("undo", "redo") if self.game["can"][action]]
        action, body = self.random.choice(choices)
        try:
            reply = self.api.act(self.game, action, body | {"version": self.game["version"]})
        except (OSError, http.client.HTTPException):
            self.broken_connections += 1
            return False
        if reply.status == 200:
            self.game = reply.json
            # Each of these requests makes one step, so versions number the log too.
            (self.acknowledged[self.game["version"]],) = self.game["steps"]
        elif reply.status == 409 and reply.json["game"]["version"] == self.game["version"] + 1:
            self.game = reply.json["game"]  # the move was made, and its answer was lost
        else:
            self.refusals.append(reply)
        return reply.status == 200

    def stored_steps(self):
        steps, page = {}, f"games/{self.game['id']}/log/?limit=1000"
        while page:
            answer = self.api.get(page).ok()
            steps |= {entry["seq"]: entry["step"] for entry in answer["results"]}
            page = answer["next"]
        return steps


class Crowd:
    def __init__(self, url, size=6):
        self.players = [Regular(url, seed) for seed in range(size)]

    @contextmanager
    def playing(self):
        stop = threading.Event()
        threads = [threading.Thread(target=one.play_until, args=[stop]) for one in self.players]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()

    def wait_for_moves(self, count):
        """Until every player has had this many more acknowledged."""
        goals = [(one, len(one.acknowledged) + count) for one in self.players]
        wait_until(lambda: all(len(one.acknowledged) >= goal for one, goal in goals))

    @property
    def refusals(self):
        return [reply for one in self.players for reply in one.refusals]

    def check_nothing_is_lost(self):
        for one in self.players:
            stored = one.stored_steps()
            assert one.acknowledged
            assert {seq: stored.get(seq) for seq in one.acknowledged} == one.acknowledged
            assert one.api.read(one.game)["version"] == len(stored) <= one.game["version"] + 1


def check_unavailable(reply):
    reply.problem(503, "unavailable")
    assert int(reply.headers["Retry-After"]) > 0


def check_games_verify(server):
    verified = server.run("verify_games")
    assert verified.returncode == 0, verified.stdout + verified.stderr


def check_nothing_to_rebuild(server):
    printed = server.run("rebuild_stats", check=True).stdout
    assert set(re.findall(r"([\d,]+) corrected", printed)) == {"0"}, printed
