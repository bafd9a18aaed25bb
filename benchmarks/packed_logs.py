"""The size of a log and the time of its replay, packed or not: python -m benchmarks.packed_logs

The games are the plain hints' on random deals, with a person's uneven pace and some undos.
"""

import argparse
import random
import statistics
import time
from contextlib import closing

from benchmarks.luck_players import plain_hints
from benchmarks.sampling import random_decks
from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from benchmarks.stored_games import connect
from games.rules import DRAWS, Rules, deal, format_deck
from tests.servers import Server, running_server

UNDOS = 3

# The games are played in no time, so each entry is then given a gap of up to six seconds.
SLOW_DOWN_AND_AGE = """
import random
from datetime import timedelta
from django.db import transaction
from games.models import Game, Move
chance = random.Random(0)
for game in Game.objects.filter(log_length__gt=0):
    entries, elapsed = list(game.log.order_by("seq")), timedelta()
    for entry in entries:
        elapsed += timedelta(seconds=chance.uniform(0.3, 6))
        entry.at, entry.elapsed_ms = game.created_at + elapsed, elapsed // timedelta(milliseconds=1)
    with transaction.atomic():
        game.log.all().delete()
        Move.objects.bulk_create(entries)
Game.objects.update(ended_at=game.ended_at - timedelta(days=2))
"""


def fill(server: Server, games: int) -> tuple[Line, list[str]]:
    line, ids = Line(server.url).sign_in(), []
    for number, deck in enumerate(random_decks(games, seed=1)):
        rules = Rules(DRAWS[number % 2])
        moves = [str(step.move) for step in plain_hints(deal(deck), rules)] or ["draw"]
        game = line.deal(deck=format_deck(deck), draw=rules.draw)
        half = max(1, len(moves) // 2)
        line.play(game, " ".join(moves[:half]))
        line.act(game, "undo", {"to_move": max(0, half - UNDOS)}).ok()
        if line.play(game, " ".join(moves[max(0, half - UNDOS) :]))["status"] == "active":
            line.act(game, "abandon").ok()
        ids.append(game["id"])
        line.connection.close()  # the server would drop it while it is idle
    server.run("shell", "--no-imports", "-c", SLOW_DOWN_AND_AGE, check=True)
    return line, ids


def bytes_of(server: Server, table: str) -> int:
    """With its indexes, and without the pages that deleted rows have left free."""
    with closing(connect(server)) as database:
        if database_name() == "PostgreSQL":
            database.execute(f"VACUUM FULL {table}")
            return database.execute(f"SELECT pg_total_relation_size('{table}')").fetchone()[0]
        pages = "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name = ?"
        return database.execute(pages, [table]).fetchone()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--rounds", type=int, default=500)
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as as_rows, running_server(**HIGH_LIMITS) as packed:
        filled = {"rows": fill(as_rows, options.games), "packed": fill(packed, options.games)}
        start = time.perf_counter()
        assert f"packing logs: {options.games}\n" in packed.run("cleanup", check=True).stdout
        seconds = time.perf_counter() - start
        sizes = bytes_of(as_rows, "games_move"), bytes_of(packed, "games_packedlog")
        line = filled["rows"][0]
        entries = statistics.mean(len(game["log"]) for game in line.get("me/export/").ok()["games"])
        line.connection.close()
        chance = random.Random(0)

        def one_round() -> dict[str, float]:
            number, taken = chance.randrange(options.games), {}
            for case, (line, ids) in filled.items():
                line.get(f"games/{ids[number]}/replay/").ok()
                taken[case] = line.ms
            return taken

        taken = medians(options.rounds, one_round)
    print(f"{database_name()}, {options.games} games of {entries:.0f} log entries on average")
    print(
        "a log with its indexes: {:,} bytes as rows, {:,} packed".format(
            *(size // options.games for size in sizes)
        )
    )
    print(f"median replay: {taken['rows']:.2f} ms as rows, {taken['packed']:.2f} ms packed")
    print(f"  ratio: {taken['packed'] / taken['rows']:.2f}")
    print(f"the whole clean-up took {seconds:.1f} s")


if __name__ == "__main__":
    main()
