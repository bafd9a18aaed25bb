"""Bytes and writes for each game on PostgreSQL: python -m benchmarks.capacity"""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from benchmarks.stopwatch import HIGH_LIMITS, Line
from tests.servers import running_server

TABLES = """
    SELECT relname, pg_total_relation_size(relid), n_tup_ins + n_tup_upd + n_tup_del
    FROM pg_stat_user_tables
"""
WAL = "SELECT pg_current_wal_lsn() - '0/0'"


def play(url: str, games: int) -> int:
    """One player's games by hints, move by move. Returns how many steps were logged."""
    api, steps = Line(url).sign_in(), 0
    for number in range(games):
        game = api.deal(draw=(1, 3)[number % 2])
        while game["status"] == "active":
            if game["can"]["collect"]:
                game = api.act(game, "auto-collect").ok()
            elif move := api.act(game, "hint").ok()["move"]:
                game = api.act(game, "move", move).ok()
            else:
                game = api.act(game, "abandon").ok()
        steps += game["moves"]
    api.connection.close()
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=40)
    parser.add_argument("--games", type=int, default=10, help="for each player")
    options = parser.parse_args()
    players, each = options.players, options.games
    if not os.environ.get("DATABASE_URL"):
        sys.exit("This benchmark needs PostgreSQL: set DATABASE_URL.")
    with (
        running_server(**HIGH_LIMITS) as server,
        psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database,
    ):
        before = {name: (size, writes) for name, size, writes in database.execute(TABLES)}
        (wal_before,) = database.execute(WAL).fetchone()
        with ThreadPoolExecutor(2) as pool:
            steps = sum(pool.map(play, [server.url] * players, [each] * players))
        server.kill()
        time.sleep(1)  # a backend reports its counts as it leaves
        games = players * each
        wal = (database.execute(WAL).fetchone()[0] - wal_before) / games
        print(f"{games} games, {steps / games:.0f} steps and {wal:,.0f} bytes of WAL for each")
        for name, size, writes in sorted(database.execute(TABLES)):
            if size > before[name][0]:
                grown, written = (
                    (size - before[name][0]) / games,
                    (writes - before[name][1]) / games,
                )
                print(f"  {name:24}{grown:9,.0f} bytes{written:8.1f} rows written")


if __name__ == "__main__":
    main()
