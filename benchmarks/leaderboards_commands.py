"""Time and memory of `rebuild_stats` and `verify_games` on PostgreSQL, as the games grow."""

import argparse
import subprocess
import time
from contextlib import suppress

import psutil
from django.db import connection

from benchmarks.leaderboards import empty_database, visitor
from tests.servers import KOSYNKA

GAMES_EACH = 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[2000, 10_000])
    sizes = sorted(parser.parse_args().games)
    with empty_database():
        from tests.stats.results import SOLVED, deal_solved

        api = visitor().sign_in()
        won = api.play(deal_solved(api), SOLVED["solution"])
        for had, games in zip([0, *sizes], sizes, strict=False):
            copy_game(won["id"], api.player["id"], had, games)
            print(f"{games:,} wins of {won['moves']} moves, {GAMES_EACH} for each player:")
            run("rebuild_stats", "from nothing")
            run("rebuild_stats", "with nothing wrong")
            run("verify_games", "")


def copy_game(game_id, player_id, first, last):
    """Copy a game and its log to new players, a day apart, and drop all statistics."""
    from games.models import Game, Move
    from kosynka.players.models import Player

    player, game = f"md5((n / {GAMES_EACH})::text)::uuid", "md5(n::text)::uuid"
    ended = f"ended_at - n % {GAMES_EACH} * interval '1 day'"
    copies = [
        (Player, f"id = '{player_id}' AND n % {GAMES_EACH} = 0"),
        (Game, f"id = '{game_id}'"),
        (Move, f"game_id = '{game_id}'"),
    ]
    changes = {
        Player: {"id": player, "username": "n", "username_key": "n"},
        Game: {"id": game, "player_id": player, "ended_at": ended},
        Move: {"game_id": game},
    }
    with connection.cursor() as cursor:
        for model, source in copies:
            table, columns = model._meta.db_table, [f.column for f in model._meta.concrete_fields]
            values = [changes[model].get(column, column) for column in columns]
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)}"
                f" FROM generate_series({first}, {last - 1}) AS n, {table} WHERE {source}"
            )
        cursor.execute("TRUNCATE stats_totals, stats_standing, stats_tally, stats_daycount")
        cursor.execute("ANALYZE")


def run(command, note):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*KOSYNKA, command], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    print(f"  {f'{command} {note}':35}{time.perf_counter() - start:6.1f} s{peak / 2**20:6.0f} MiB")


if __name__ == "__main__":
    main()
