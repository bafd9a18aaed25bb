"""The admin panel's pages among a million games: python -m benchmarks.admin

Requests pass through the whole application in this process, rendering included.
Exits with 1 if a median is over a second.
"""

import argparse
import statistics
import sys
import time
from datetime import timedelta

import psutil
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.leaderboards import empty_database, visitor

LIMIT_S = 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--sqlite", action="store_true", help="instead of PostgreSQL")
    parser.add_argument("--no-limits", action="store_true", help="exit with 0 whatever the times")
    options = parser.parse_args()
    if not 0 < options.players <= options.games:
        parser.error("--players must be from 1 to --games")
    with empty_database(options.sqlite):
        from benchmarks.admin_data import fill
        from tests.operators import GAMES, Operator

        print(f"Loading {options.games:,} games of {options.players:,} players…", flush=True)
        fill(sample := sample_game(), options.games, options.players)
        operator = Operator("root", is_superuser=True)
        met = measure(operator, pages(sample), options.rounds)
        measure_export(operator, f"{GAMES}export/", "as dealt")
        measure_export(operator, f"{GAMES}export/?o=-6", "by moves")
    return 0 if met or options.no_limits else 1


def sample_game():
    from games.models import Game
    from tests.stats.results import SOLVED, deal_solved

    api = visitor().sign_in()
    api.play(deal_solved(api), " ".join(SOLVED["solution"].split()[:40]))
    return Game.objects.get()


def pages(sample):
    from games.models import Game
    from kosynka.panel.lists import ListAdmin
    from kosynka.players.models import Application
    from tests.operators import APPLICATIONS, BOARDS, GAMES, PLAYERS, page_of

    today, player = (
        timezone.now().date(),
        Game.objects.filter(player__application=None).earliest("created_at").player,
    )
    middle = Game.objects.count() // ListAdmin.list_per_page // 2
    application = Application.objects.get()
    old, last = today - timedelta(300), 10**9
    return {
        "dashboard": "/admin/",
        "dashboard, a year": f"/admin/?start={today - timedelta(365)}",
        "dashboard, one world": f"/admin/?world={application.id}",
        "games": GAMES,
        "games, of an application": f"{GAMES}?world={application.id}",
        "games, of the public world": f"{GAMES}?world=public",
        "games, by score": f"{GAMES}?o=-8",
        "games, the middle page": f"{GAMES}?p={middle}",
        "games, the last page": f"{GAMES}?p={last}",
        "games, active": f"{GAMES}?status__exact=active",
        "games, won with draw three": f"{GAMES}?status__exact=won&draw__exact=3",
        "games, of a kind that none has": f"{GAMES}?kind__exact=custom",
        "games, unranked": f"{GAMES}?ranked=no",
        "games, disqualified": f"{GAMES}?ranked=disqualified",
        "games, implausible clock": f"{GAMES}?plausible__exact=0",
        "games, implausible and unranked": f"{GAMES}?plausible__exact=0&ranked=no",
        "games, dealt this week": f"{GAMES}?created_at__gte={today - timedelta(7)}",
        "games, ended long ago": f"{GAMES}?ended_at__lt={old}",
        "games, oldest first": f"{GAMES}?o=1",
        "games, by moves": f"{GAMES}?o=-6",
        "games, by moves, the last page": f"{GAMES}?o=-6&p={last}",
        "games, by moves, the middle page": f"{GAMES}?o=-6&p={middle}",
        "games, ranked wins by time": f"{GAMES}?status__exact=won&ranked=yes&o=7",
        "games, of one player": f"{GAMES}?player__id__exact={player.id}",
        "games, search for an id": f"{GAMES}?q={sample.id}",
        "games, search for a name": f"{GAMES}?q={player.username.upper()}",
        "games, search matching a third": f"{GAMES}?q=ИГРОК",
        "games, search matching most, by time": f"{GAMES}?q=guest&o=7",
        "a game": page_of(sample),
        "players": PLAYERS,
        "players, banned": f"{PLAYERS}?is_banned__exact=1",
        "players, by name": f"{PLAYERS}?o=1",
        "players, by wins": f"{PLAYERS}?o=-5",
        "players, search": f"{PLAYERS}?q=ИГРОК12",
        "applications": APPLICATIONS,
        "an application": page_of(application),
        "a player": page_of(player),
        "leaderboard": f"{BOARDS}?metric=time",
        "leaderboard, around a player": f"{BOARDS}?player={player.username}",
    }


def measure(operator, pages, rounds):
    met = True
    print(f"{connection.display_name:40}{'median':>10}{'slowest':>10}{'queries':>9}{'rows':>11}")
    for name, path in pages.items():
        seconds = []
        for _ in range(rounds):
            with CaptureQueriesContext(connection) as queries:
                start = time.perf_counter()
                page = operator.get(path)
                seconds.append(time.perf_counter() - start)
            assert page.status_code == 200, path
        median, changelist = statistics.median(seconds), page.context_data.get("cl")
        met &= median <= LIMIT_S
        rows = f"{changelist.result_count:,}" if changelist else ""
        figures = f"{median * 1000:7.0f} ms{max(seconds) * 1000:7.0f} ms{len(queries):9}{rows:>11}"
        print(f"{name:40}{figures}{'  OVER' * (median > LIMIT_S)}", flush=True)
    return met


def measure_export(operator, path, order):
    process, start = psutil.Process(), time.perf_counter()
    before = peak = process.memory_info().rss
    lines = 0
    for chunk in operator.get(path).streaming_content:
        lines, peak = lines + chunk.count(b"\n"), max(peak, process.memory_info().rss)
    seconds, grown = time.perf_counter() - start, (peak - before) / 2**20
    print(f"CSV of {lines - 1:,} games, {order}: {seconds:.0f} s, and {grown:.0f} MiB more memory")


if __name__ == "__main__":
    sys.exit(main())
