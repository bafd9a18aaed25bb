"""Leaderboard requests against one move, on PostgreSQL, at 100,000 and 1,000,000 players.

Requests pass through the whole application in this process, with no network to hide a
difference. Each round makes one request of every kind, so that all meet the same machine.
Exits with 1 if a median is over its limit.
"""

import argparse
import logging
import os
import random
import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import cache

import django
from django.core.management import call_command
from django.db import connection

from tests.postgres import running_cluster
from tests.servers import fresh_database

METRICS = ("wins", "time", "moves")
TODAYS_WINS = "leaderboards/wins/?period=day"
WARM_UP = 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--no-limits", action="store_true", help="exit with 0 whatever the times")
    options = parser.parse_args()
    with empty_database():
        from benchmarks.leaderboards_data import fill

        # A move that waited for the disk would make every read look cheap beside it.
        connection.cursor().execute("SET synchronous_commit = off")
        met = True
        for players in options.players:
            print(f"Loading {players:,} players…", flush=True)
            met &= report(measure(players, options.rounds, *fill(players)))
    return 0 if met or options.no_limits else 1


@contextmanager
def empty_database(sqlite=False):
    """Start Django on a new database: beside `DATABASE_URL`, or in a cluster of its own."""
    with ExitStack() as stack:
        url = os.environ.pop("DATABASE_URL", None)
        if not sqlite:
            url = url or stack.enter_context(running_cluster()).url
            os.environ["DATABASE_URL"] = stack.enter_context(fresh_database(url))
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        logging.disable(logging.INFO)  # the request log
        call_command("migrate", verbosity=0)
        yield


def measure(players, rounds, application, key):
    """Seconds for each request, by its name and its limit in moves."""
    from benchmarks.leaderboards_data import TODAYS_SHARE
    from stats.leaderboards import Leaderboard, id_of
    from stats.models import Standing

    chance, seconds = random.Random(1), defaultdict(list)
    mover = client(1)
    game = mover.deal()
    boards = {
        name: Standing.objects.filter(board=id_of(Leaderboard.of(name, world=application.id)))
        for name in METRICS
    }
    host = copy(visitor())
    host.token = key
    last = {
        name: client(rows.order_by("score", "achieved_at").last().player.username)
        for name, rows in boards.items()
    }

    def timed(name, limit, call, *arguments):
        start = time.perf_counter()
        reply = call(*arguments)
        seconds[name, limit].append(time.perf_counter() - start)
        return reply.ok()

    def anyone():  # a new one each time, so that their rows are not already at hand
        return client(chance.randint(1, players))

    for number in range(WARM_UP + rounds):
        if number == WARM_UP:
            seconds.clear()
        timed("one move", None, mover.act, game, "move", {"from": "stock"})
        timed("statistics, any player", 5, anyone().get, "me/stats/")
        today = client(chance.randint(1, round(players * TODAYS_SHARE)))
        timed("today's wins: around any player", 5, today.get, f"{TODAYS_WINS}&around=me")
        timed("today's wins: a group's page", 5, host.get, f"{TODAYS_WINS}&group=chat")
        for name in METRICS:
            top, around = f"leaderboards/{name}/", f"leaderboards/{name}/?around=me"
            timed(f"{name}: top page", 2, host.get, top)
            timed(f"{name}: a group's page and own rank", 5, mover.get, f"{top}?group=chat")
            timed(f"{name}: top page and own rank, any player", 2, anyone().get, top)
            timed(f"{name}: top page and own rank, the last", 2, last[name].get, top)
            if deep := timed(f"{name}: around any player", 5, anyone().get, around)["next"]:
                timed(f"{name}: deep page and own rank", 2, anyone().get, deep)
            timed(f"{name}: around the last", 5, last[name].get, around)
            timed(f"{name}: statistics, the last", 5, last[name].get, "me/stats/")

    for _ in range(min(rounds, 30)):
        winner = anyone()
        before = winner.get("leaderboards/wins/").ok()["me"]["value"]
        timed("the move that wins", None, winner.act, *one_move_from_a_win(winner))
        assert winner.get("leaderboards/wins/").ok()["me"]["value"] == before + 1
    for name, rows in boards.items():
        for caller in (anyone(), last[name], winner):
            check_rank(caller, name, rows, players)
    return seconds


@cache
def visitor():
    from tests.clients import LocalApi

    return LocalApi()


def client(number):
    """The player with this number. Copies share one handler, as a worker's requests do."""
    api = copy(visitor())
    api.token = f"kse_{number}"
    return api


def one_move_from_a_win(api):
    """The arguments of `act` for the last move of a ranked game."""
    from tests.clients import moves
    from tests.stats.results import SOLVED, deal_solved

    api.player = api.get("me/").ok()
    *line, last = SOLVED["solution"].split()
    return api.play(deal_solved(api), " ".join(line)), "move", moves(last)[0]


def check_rank(caller, name, rows, players):
    """The tally's answer against a plain count."""
    answer = caller.get(f"leaderboards/{name}/?around=me").ok()
    own = rows.get(player=answer["me"]["player"]["id"])
    assert answer["me"]["rank"] == 1 + rows.filter(score__lt=own.score).count()
    assert answer["me"] in answer["results"]
    assert answer["total"] == players


def report(seconds):
    move, met = statistics.median(seconds["one move", None]), True
    print(f"{'':45}{'median':>10}{'p95':>10}{'moves':>7}{'limit':>7}")
    for (name, limit), taken in seconds.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        over = limit is not None and median > limit * move
        met &= not over
        figures = f"{median * 1000:7.2f} ms{slow * 1000:7.2f} ms{median / move:7.2f}"
        print(f"{name:45}{figures}{limit or '':>7}{'  OVER' * over}")
    return met


if __name__ == "__main__":
    sys.exit(main())
