"""Players who deal, move and give up through any fault, and remember what was acknowledged."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

from tests.clients import RemoteApi
from tests.deployment.programs import wait_until

THINK_SECONDS = 0.6  # on average
MOST_SECONDS = 900


class Player:
    """Sends each request again until it is answered. It uses only the released API."""

    def __init__(self, url, seed):
        self.api, self.random = RemoteApi(url).sign_in(), random.Random(seed)
        self.game = self.api.deal()
        self.steps = {}  # by game: each acknowledged step, or None if its answer was lost
        self.moved_at, self.ended_at, self.failures, self.slowest = [], [], [], 0

    def play_until(self, stop):
        deadline = time.monotonic() + MOST_SECONDS
        while not stop.wait(self.random.uniform(0, 2 * THINK_SECONDS)):
            assert time.monotonic() < deadline
            self.take_turn()

    def take_turn(self):
        game = self.game
        if game["status"] != "active":
            self.game = self._send("games/", {}).ok(201)
            return
        gives_up = game["moves"] > 0 and self.random.random() < 0.15
        action, body = ("abandon", {})
        if not gives_up:
            action, body = "move", self.random.choice(game["legal_moves"])
        reply = self._send(f"games/{game['id']}/{action}/", body | {"version": game["version"]})
        if reply.status == 409 and self._was_resent:  # the first one took effect
            self.game, step = reply.json["game"], None
        else:
            self.game = reply.ok()
            step = None if gives_up else self.game["steps"][0]
        assert self.game["version"] == game["version"] + 1
        if not gives_up:
            self.steps.setdefault(game["id"], []).append(step)
        (self.ended_at if gives_up else self.moved_at).append(time.monotonic())

    def _send(self, path, body):
        for attempt in range(300):
            began, self._was_resent = time.monotonic(), attempt > 0
            try:
                reply = self.api.post(path, body)
            except (OSError, http.client.HTTPException) as error:
                reply = error
            self.slowest = max(self.slowest, time.monotonic() - began)
            if getattr(reply, "status", 500) < 500:
                return reply
            self.failures.append(reply)
            time.sleep(0.5)
        raise AssertionError(f"{path} was never answered: {reply}")

    def check_logs(self):
        assert self.steps
        stored = {game["id"]: game["log"] for game in self.api.get("me/export/").ok()["games"]}
        for game, steps in self.steps.items():
            logged = [entry["step"] for entry in stored[game]]
            assert len(logged) == len(steps), "a move was lost or doubled"
            assert all(step in (None, kept) for step, kept in zip(steps, logged, strict=True))


class Players:
    def __init__(self, urls, count=40):
        self.all = [Player(urls[seed % len(urls)], seed) for seed in range(count)]

    @contextmanager
    def playing(self):
        """Afterwards, every acknowledged move must be stored, and only once."""
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.all)) as pool:
            self._jobs = [pool.submit(player.play_until, stop) for player in self.all]
            try:
                self.wait_for_moves()
                yield self
                self.wait_for_moves()
            finally:
                stop.set()
        for job, player in zip(self._jobs, self.all, strict=True):
            job.result()
            player.check_logs()

    def wait_for_moves(self):
        """Until each player has made a move that was sent after this call."""
        goals = [(player, len(player.moved_at) + 2) for player in self.all]

        def all_moved():
            for job in self._jobs:
                assert not job.done(), job.result()
            return all(len(player.moved_at) >= goal for player, goal in goals)

        wait_until(all_moved)

    @property
    def failures(self):
        return [failure for player in self.all for failure in player.failures]

    @property
    def slowest(self):
        return max(player.slowest for player in self.all)

    def longest_gap(self, of="moved_at"):
        """The most seconds in which nobody's move (or, with `ended_at`, ending) was answered."""
        times = sorted(moment for player in self.all for moment in getattr(player, of))
        return max(later - earlier for earlier, later in pairwise(times))
