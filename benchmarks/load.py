"""Each abuse in turn, beside ordinary players: python -m benchmarks.load

It fails if they get an error, or if their move's p95 passes ten times its usual.
"""

import argparse
import http.client
import json
import multiprocessing
import os
import random
import re
import resource
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from benchmarks.load_abuses import Abuser, abuses
from benchmarks.load_data import SOLVED, Hoard, Sizes, renew_allowances, set_up_django
from benchmarks.stopwatch import Line, database_name, percentiles
from tests.clients import moves
from tests.servers import running_server

PLAYERS, THINK_SECONDS = 4, 0.05
MOST_RATIO = 10
# The limits are the default ones. That on all requests is lifted: it is counted in the workers'
# memory, so the earlier abuses would leave the later ones nothing but refusals.
SETTINGS = {"KOSYNKA_RATE_LIMITS": "on", "KOSYNKA_LIMIT_REQUESTS": "off", "KOSYNKA_PROXIES": "1"}


class Player:
    """Plays one solution over and over. Only the moves are timed."""

    def __init__(self, url, seed):
        self.api, self.chance = Line(url).sign_in(), random.Random(seed)
        self.line, self.game = moves(SOLVED["solution"]), self.api.deal(deck=SOLVED["deck"])

    def play(self, stop, times, errors):
        while not stop.wait(self.chance.expovariate(1 / THINK_SECONDS)):
            try:
                if self.game["status"] == "active":
                    self.game = self.api.act(self.game, "move", self.line[self.game["moves"]]).ok()
                    times.append(self.api.ms)
                else:
                    self.game = self.api.deal(deck=SOLVED["deck"])
            except (OSError, http.client.HTTPException, AssertionError) as error:
                errors.append(repr(error))
                self.api.connection.close()
                self.game = self.api.read(self.game)


@contextmanager
def playing(players, times, errors):
    stop = threading.Event()
    with ThreadPoolExecutor(len(players)) as pool:
        jobs = [pool.submit(player.play, stop, times, errors) for player in players]
        try:
            yield
        finally:
            stop.set()
    for job in jobs:
        job.result()


def commit(abuse, url, seconds, report):
    """In a process of its own, at a low priority: a real abuser's processor is elsewhere."""
    os.nice(10)
    until = time.monotonic() + seconds

    def repeat(number):
        abuser = Abuser(abuse.token, number, until).connect(url)
        abuse.turn(abuser)
        while abuse.is_repeated and time.monotonic() < until:
            abuse.turn(abuser)
        return abuser.answers

    with ThreadPoolExecutor(abuse.connections) as pool:
        answers = sum(pool.map(repeat, range(abuse.connections)), Counter())
    time.sleep(max(0, until - time.monotonic()))
    report.send(answers)


def beside(abuse, url, players, seconds):
    """The players' times and errors, and the abuser's answers."""
    renew_allowances()
    times, errors, (answers, report) = [], [], multiprocessing.Pipe(duplex=False)
    abuser = multiprocessing.get_context("fork").Process(
        target=commit, args=(abuse, url, seconds, report)
    )
    abuser.start()
    report.close()
    with playing(players, times, errors):
        abuser.join()
    return times, errors, answers.recv()


def p95(times):
    return percentiles(times * 2)[95] if times else float("inf")


def run(server, options):
    hoard = Hoard(server, Sizes(100, 60, 5) if options.tiny else Sizes())
    players = [Player(server.url, seed) for seed in range(PLAYERS)]
    usual, faults, results = [], [], []
    chosen = [abuse for abuse in abuses(hoard) if re.search(options.only, abuse.name)]
    print(f"{database_name()}, two workers. A move's time in ms, and the abuser's answers:")
    print(f"{'':31}{'moves':>6}{'p50':>7}{'p95':>7}{'max':>7}")
    for number, abuse in enumerate(chosen):
        if number % 4 == 0:  # spread through the run, as the machine's speed drifts
            with playing(players, usual, faults):
                time.sleep(options.seconds)
        if options.tiny:
            abuse = abuse._replace(connections=min(abuse.connections, 2))
        times, errors, answers = beside(abuse, server.url, players, options.seconds * abuse.stretch)
        told = ", ".join(f"{count} × {status}" for status, count in answers.items())
        print(f"{row(abuse.name, times)}  {told}", flush=True)
        faults += [f"{abuse.name}: {error}" for error in errors]
        faults += [f"{abuse.name}: the abuser got a 500"] * bool(answers[500])
        results.append((p95(times), abuse.name))

    print(row("no abuse", usual))
    ratios = sorted(((slow / p95(usual), name) for slow, name in results), reverse=True)
    over = [name for ratio, name in ratios if ratio > MOST_RATIO]
    print(f"\np95 against its usual: {ratios[len(ratios) // 2][0]:.1f}× for the median abuse")
    for ratio, name in ratios[: max(5, len(over))]:
        print(f"{ratio:6.1f}×  {name}")
    print(f"Over {MOST_RATIO}×: {len(over)} of {len(ratios)}. Errors: {len(faults)}")
    print(*faults[:20], *exceptions(server)[:3], sep="\n")
    return bool(faults or (over and not options.tiny))


def exceptions(server):
    logged = [line for line in server.output.splitlines() if '"exception": ' in line]
    return [json.loads(line)["exception"] for line in logged]


def row(name, times):
    middle = sorted(times)[len(times) // 2] if times else 0
    return f"{name:31}{len(times):6}{middle:7.1f}{p95(times):7.1f}{max(times, default=0):7.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each abuse")
    parser.add_argument("--only", default="", help="a pattern for the abuses' names")
    parser.add_argument("--tiny", action="store_true", help="little data, and no judging of times")
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with running_server(**SETTINGS) as server:
        set_up_django(server)
        sys.exit(run(server, options))


if __name__ == "__main__":
    main()
