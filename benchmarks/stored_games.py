"""A move among a million stored games, against 100,000: python -m benchmarks.stored_games"""

import argparse
import os
import random
import sqlite3
from contextlib import closing
from typing import Any

import psycopg

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from tests.servers import Server, running_server

GAMES_A_PLAYER = 10


def connect(server: Server) -> Any:
    if url := server.env.get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    return sqlite3.connect(server.folder / "data" / "kosynka.sqlite3", isolation_level=None)


def copy_rows(database: Any, table: str, join: str, **changes: str) -> None:
    """Insert the rows of `table t join`, with these SQL expressions in place of some columns."""
    names = [column[0] for column in database.execute(f"SELECT * FROM {table} LIMIT 0").description]
    values = ", ".join(changes.get(name, f"t.{name}") for name in names)
    database.execute(
        f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} t {join}"
    )


def fill(server: Server, games: int, steps: int) -> None:
    """Play one game for real, then copy it, its deal, its log and its player in bulk."""
    player = Line(server.url).sign_in()
    player.act(player.play(player.deal(), "draw " * steps), "abandon").ok()
    on_postgres = bool(os.environ.get("DATABASE_URL"))
    key = "gen_random_uuid()" if on_postgres else "lower(hex(randomblob(16)))"
    with closing(connect(server)) as database:
        if on_postgres:
            database.execute("SET session_replication_role = replica")  # skips foreign-key checks
        else:
            database.execute("PRAGMA cache_size = -1000000")
        database.execute(
            "CREATE TEMP TABLE ids AS WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL "
            f"SELECT n + 1 FROM numbers WHERE n + 1 < {games}) SELECT n, {key} AS id FROM numbers"
        )
        database.execute("CREATE INDEX ids_by_number ON ids (n)")
        owners = f"CROSS JOIN ids WHERE n % {GAMES_A_PLAYER} = 0"
        owned = f"CROSS JOIN ids JOIN ids owner ON owner.n = ids.n - ids.n % {GAMES_A_PLAYER}"
        name, deal = "'player' || n", "ids.n + 2"
        copy_rows(database, "players_player", owners, id="ids.id", username=name, username_key=name)
        copy_rows(
            database, "players_token", owners, digest="CAST(ids.id AS text)", player_id="ids.id"
        )
        copy_rows(database, "games_deal", owned, id=deal, owner_id="owner.id")
        copy_rows(database, "games_game", owned, id="ids.id", player_id="owner.id", deal_id=deal)
        copy_rows(database, "games_move", "CROSS JOIN ids ORDER BY ids.id, seq", game_id="ids.id")
        if on_postgres:
            database.execute(f"SELECT setval('games_deal_id_seq', {games + 2})")
            database.execute("VACUUM ANALYZE")
            database.execute("CHECKPOINT")
        else:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Room:
    """Many players, so that moves land all over the indexes."""

    def __init__(self, server: Server) -> None:
        self.line, self.seats, self.chance = Line(server.url), [], random.Random(0)
        for _ in range(200):
            self.seats.append((self.line.sign_in().token, self.line.deal()["id"]))

    def move(self) -> float:
        self.line.token, game = self.chance.choice(self.seats)
        return self.line.timed(f"games/{game}/move/", {"from": "stock"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--steps", type=int, default=10, help="log entries in each stored game")
    parser.add_argument("--rounds", type=int, default=2000)
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as few, running_server(**HIGH_LIMITS) as many:
        fill(few, options.games // 10, options.steps)
        fill(many, options.games, options.steps)
        rooms = {"few": Room(few), "many": Room(many)}
        taken = medians(options.rounds, lambda: {case: room.move() for case, room in rooms.items()})
    print(
        f"{database_name()}, {options.steps} log entries a game, medians of {options.rounds} moves"
    )
    print(f"{options.games:,} games {taken['many']:.2f} ms, a tenth of them {taken['few']:.2f} ms")
    print(f"  ratio: {taken['many'] / taken['few']:.2f}")


if __name__ == "__main__":
    main()
