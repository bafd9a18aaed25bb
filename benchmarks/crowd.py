"""200 players in real games, with and without analyses beside them: python -m benchmarks.crowd"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, percentiles, spread
from games.rules import format_deck
from tests.clients import moves
from tests.data import rows, shuffled
from tests.servers import Server, running_server

ANALYSTS = 4
HARD_DECK = format_deck(shuffled(578))  # in draw three, it keeps the solver busy


class Tally:
    """What one phase saw. Appending to a list is safe across threads."""

    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def wait(self, seconds: float) -> bool:
        """Think, and say whether the phase is still on."""
        time.sleep(max(0, min(seconds, self.end - time.monotonic())))
        return time.monotonic() < self.end


class Player:
    """One in four follows hints on fresh deals; the others play out known solutions."""

    def __init__(self, url: str, number: int) -> None:
        self.api, self.chance = Line(url).sign_in(), random.Random(number)
        self.takes_hints, self.acknowledged = number % 4 == 0, Counter[str]()
        self.deal(Tally(0))
        if not self.takes_hints:  # start part-way, so that games end throughout the run
            start = self.line[: self.chance.randrange(len(self.line))]
            self.act(Tally(0), "moves", {"moves": start})

    def ask(self, tally: Tally, name: str, method: str, path: str, body: object = None) -> Any:
        reply = self.api.call(method, path, body)
        if reply.status >= 400:
            raise RuntimeError(f"{name}: {reply.text[:200]}")
        tally.times[name].append(self.api.ms)
        return reply.json

    def deal(self, tally: Tally) -> None:
        row = self.chance.choice(rows("solved"))
        kind = {"kind": self.chance.choice(["random", "winnable"])}
        body = {"draw": row["draw"]} | (kind if self.takes_hints else {"deck": row["deck"]})
        self.game, self.line = (
            self.ask(tally, "deal", "POST", "games/", body),
            moves(row["solution"]),
        )

    def act(self, tally: Tally, action: str, body: dict[str, Any]) -> None:
        path = f"games/{self.game['id']}/{action}/"
        self.game = self.ask(tally, action, "POST", path, body | {"version": self.game["version"]})
        self.acknowledged[self.game["id"]] += len(self.game["steps"])

    def take_turn(self, tally: Tally) -> None:
        game, roll = self.game, self.chance.random()
        if game["status"] != "active":
            self.deal(tally)
        elif roll < 0.03:
            board = self.chance.choice(["wins", "time", "moves"])
            self.ask(tally, "leaderboard", "GET", f"leaderboards/{board}/?draw={game['draw']}")
        elif roll < 0.08 and game["can"]["undo"]:
            self.act(tally, "undo", {})
        elif game["can"]["collect"]:
            self.act(tally, "auto-collect", {})
        elif not self.takes_hints:
            self.act(tally, "move", self.line[game["moves"]])
        elif move := self.ask(tally, "hint", "POST", f"games/{game['id']}/hint/")["move"]:
            self.act(tally, "move", move)
        else:
            self.deal(tally)

    def play(self, tally: Tally, think: float) -> None:
        while tally.wait(think and self.chance.expovariate(1 / think)):
            try:
                self.take_turn(tally)
            except (OSError, RuntimeError) as error:
                tally.errors.append(repr(error))
                return

    def lost_steps(self) -> int:
        stored = {game["id"]: len(game["log"]) for game in self.api.get("me/export/").ok()["games"]}
        return sum(abs(steps - stored.get(game, 0)) for game, steps in self.acknowledged.items())


def analyse(url: str, deck: str, tally: Tally) -> None:
    api = Line(url).sign_in()
    game = api.deal(deck=deck, draw=3)
    while tally.wait(0):
        reply = api.act(game, "analysis")
        tally.times[f"analysis {reply.status}"].append(api.ms)
        if reply.status == 503:  # expected: ask again, of whichever worker answers next
            api.connection.close()
            tally.wait(0.05)
        elif reply.status != 200:
            tally.errors.append(reply.text)


def memory_mb(server: Server) -> float:
    master = psutil.Process(server.process.pid)
    return sum(process.memory_full_info().pss for process in [master, *master.children()]) / 1e6


def phase(
    title: str, server: Server, players: list[Player], seconds: float, think: float, deck: str = ""
) -> Tally:
    tally, memory = Tally(seconds), []
    with ThreadPoolExecutor(len(players) + ANALYSTS) as pool:
        jobs = [pool.submit(player.play, tally, think) for player in players]
        jobs += [
            pool.submit(analyse, server.url, deck, tally) for _ in range(ANALYSTS if deck else 0)
        ]
        while tally.wait(1):
            memory.append(memory_mb(server))
    for job in jobs:
        job.result()
    pace = len(tally.times["move"]) / seconds
    print(f"\n{title}: {pace:.0f} moves a second, {len(tally.errors)} errors")
    for name, times in sorted(tally.times.items()):
        if len(times) > 1:
            print(f"  {name:14}{len(times):7}  {spread(times)}")
    tenths = [f"{mb:.0f}" for mb in memory[:: max(1, len(memory) // 10)]]
    print("  PSS in MB:", *tenths, f"(peak {max(memory):.0f})", *tally.errors[:3], flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=40, help="for each of the paced phases")
    parser.add_argument("--flat-out", type=int, default=40, help="seconds with no thinking")
    parser.add_argument("--think", type=float, default=1.5, help="mean seconds between turns")
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as server:
        print(f"{database_name()}, {options.players} players, two workers")
        players = [Player(server.url, number) for number in range(options.players)]
        for player in players:  # made one by one, the connections would all be one worker's
            player.api.connection.close()
        paced = phase("Paced", server, players, options.seconds, options.think)
        beside = phase(
            "Beside analyses", server, players, options.seconds, options.think, HARD_DECK
        )
        flat_out = phase("Flat out", server, players, options.flat_out, 0)
        for player in players:
            player.api.connection.close()
        lost = sum(player.lost_steps() for player in players)
        verified = server.run("verify_games").returncode == 0
    ratio = percentiles(beside.times["move"])[95] / percentiles(paced.times["move"])[95]
    print(f"\nMove p95, beside / paced: {ratio:.2f}; lost steps: {lost}; verified: {verified}")
    sys.exit(bool(lost or not verified or paced.errors or beside.errors or flat_out.errors))


if __name__ == "__main__":
    main()
