"""The server against the last release's, and with one busy caller: python -m benchmarks.serving

It fails if a ratio misses its target.
"""

import argparse
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks import crowd, load
from benchmarks.moves import DRAW, solved_moves
from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from tests.clients import race
from tests.releases.release import LATEST, server_of, unpacked
from tests.servers import running_server

BOT_CONNECTIONS = 8
MAKE_KEYS = f"""
from django.core.management import call_command
for number in range({BOT_CONNECTIONS}):
    call_command("create_application", f"Bot {{number}}")
"""


def one_move(today, released, rounds):
    lines = {server: solved_moves(Line(server.url).sign_in()) for server in (today, released)}
    chance = Random(0)
    taken = medians(rounds, lambda: {at: next(lines[at]) for at in chance.sample(list(lines), 2)})
    return taken[today], taken[released]


def flat_out(today, released, count, seconds):
    """Moves a second. The servers take turns, since the machine's speed drifts."""
    players = {at: [crowd.Player(at.url, n) for n in range(count)] for at in (today, released)}
    made = dict.fromkeys(players, 0.0)
    for server in (today, released, released, today):
        for player in players[server]:  # or all connections would belong to one worker
            player.api.connection.close()
        began, tally = time.monotonic(), crowd.Tally(seconds / 2)
        with ThreadPoolExecutor(count) as pool:
            for job in [pool.submit(player.play, tally, 0) for player in players[server]]:
                job.result()
        assert not tally.errors, tally.errors[:3]
        made[server] += len(tally.times["move"]) / (time.monotonic() - began) / 2
    return made[today], made[released]


def address(number):
    return {"X-Forwarded-For": f"10.0.{number // 250}.{number % 250}"}


def busy_bot(server, keys, size):
    """The mean time of a bot's own calls, over as many connections as there are keys."""

    def calls(key):
        bot, times = Line(server.url), []
        bot.token = key
        for number in range(size):
            assert bot.call("PUT", f"app/players/{id(bot)}-{number}/").status in (200, 201)
            times.append(bot.ms)
            bot.get("app/players/?limit=10").ok()
            times.append(bot.ms)
        return statistics.mean(times)

    return statistics.mean(race(*[lambda key=key: calls(key) for key in keys]))


def browsers(server, addresses):
    """The time until each has the page and the files that it names."""
    paths = ["/", *set(re.findall(r'"(/static/[^"]+\.\w+)"', Line(server.url).get("/").text))]

    def open_the_game(number):
        browser = Line(server.url)
        for path in paths:
            assert browser.get(path, address(number)).status == 200

    began = time.perf_counter()
    race(*[lambda number=number: open_the_game(number) for number in addresses])
    return (time.perf_counter() - began) * 1000


def newcomers(server, addresses):
    """The slowest move of a game in progress at the first address, while the others sign up."""
    player, times = Line(server.url).sign_in(), []
    game = player.deal()

    def arrive(number):
        api = Line(server.url)
        api.token = api.post("auth/guest/", {}, address(number)).ok(201)["token"]
        api.post("games/", {}, address(number)).ok(201)

    with ThreadPoolExecutor(len(addresses)) as pool:
        jobs = [pool.submit(arrive, number) for number in addresses]
        while not times or not all(job.done() for job in jobs):
            player.post(f"games/{game['id']}/move/", DRAW, address(0)).ok()
            times.append(player.ms)
    for job in jobs:
        job.result()
    return max(times)


def shared_against_separate(measure, callers):
    """The median of three tries, all as the first caller, and each as a caller of its own."""
    tries = [(measure(callers[:1] * len(callers)), measure(callers)) for _ in range(3)]
    return [statistics.median(times) for times in zip(*tries, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=12, help="flat out, for each server")
    parser.add_argument("--rounds", type=int, default=600, help="of single moves")
    parser.add_argument("--tiny", action="store_true", help="no judging of times")
    options = parser.parse_args()
    count, misses = options.players, []

    def report(name, figures, least=0.0, most=float("inf")):
        ratio = figures[0] / figures[1]
        misses.append(not least <= ratio <= most)
        print(f"{name:52}{figures[0]:9.1f}{figures[1]:9.1f}{ratio:7.2f}×", flush=True)

    settings = HIGH_LIMITS | {"KOSYNKA_PROXIES": "1"}
    with running_server(**settings) as today:
        print(f"{database_name()}. Today against the release:")
        with running_server(kind=server_of(unpacked(LATEST)), **settings) as released:
            report("A move, ms", one_move(today, released, options.rounds), most=1.15)
            paces = flat_out(today, released, count, options.seconds)
            report(f"{count} players flat out, moves a second", paces, least=0.9)

        print("One caller against separate callers, while others play, ms:")
        keys = today.run("shell", "--no-imports", "-c", MAKE_KEYS, check=True).stdout.split()
        cases = {
            "A bot's own calls": (lambda keys: busy_bot(today, keys, count // 20 + 1), keys),
            "Browsers load the game": (lambda at: browsers(today, at), [*range(min(30, count))]),
            "A move beside newcomers": (lambda at: newcomers(today, at), [*range(count // 2)]),
        }
        errors = []
        with load.playing([load.Player(today.url, seed) for seed in range(4)], [], errors):
            for name, (measure, callers) in cases.items():
                report(name, shared_against_separate(measure, callers), most=2)
    print(f"Errors: {len(errors)}", *errors[:3])
    sys.exit(bool(errors) or (any(misses) and not options.tiny))


if __name__ == "__main__":
    main()
