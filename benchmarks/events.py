"""The event feed among a million events, against a move: python -m benchmarks.events"""

import argparse

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from tests.clients import moves
from tests.data import rows
from tests.servers import Server, running_server

DRAW = {"from": "stock"}
SOLVED = min(
    (row for row in rows("solved") if (row["draw"], row["verdict"]) == (1, "winnable")),
    key=lambda row: len(row["solution"]),
)
PLAYERS = 100
# Copies of the first hundred events, so that a page names 100 different players and games.
FILL = """
from django.db import connection
from games.events.models import Feed
from kosynka import sql
last = {players}
while last < {events}:
    sql.run(
        "INSERT INTO events_event "
        "(application_id, number, type, at, player_id, game_id, snapshot, is_held) "
        "SELECT application_id, number + %s, type, at, player_id, game_id, snapshot, is_held "
        "FROM events_event WHERE number <= %s ORDER BY number",
        [last, min(last, {events} - last)],
    )
    last = min(2 * last, {events})
Feed.objects.update(last_number=last)
if connection.vendor == "postgresql":
    sql.run("ANALYZE")
"""


def player_of(key: Line, url: str, external_id: str) -> Line:
    key.call("PUT", f"app/players/{external_id}/").ok(201)
    player = Line(url)
    player.token = key.post(f"app/players/{external_id}/tokens/").ok(201)["token"]
    return player


def winning_move(player: Line) -> float:
    """In the public world it stores no event, and does the same work otherwise."""
    *opening, last = moves(SOLVED["solution"])
    game = player.deal(deck=SOLVED["deck"])
    player.act(game, "moves", {"moves": opening}).ok()
    return player.timed(f"games/{game['id']}/move/", last)


def measure(server: Server, events: int, rounds: int) -> dict[str, float]:
    key = Line(server.url)
    key.token = server.run("create_application", "Portal", check=True).stdout.strip()
    for number in range(PLAYERS):
        player = player_of(key, server.url, f"player{number}")
        player.act(player.play(player.deal(), "draw"), "abandon").ok()
        player.connection.close()
    key.get("app/events/").ok()
    code = FILL.format(players=PLAYERS, events=events)
    server.run("shell", "--no-imports", "-c", code, check=True)
    key.connection.close()  # it has been idle for too long
    winner, public = player_of(key, server.url, "winner"), Line(server.url).sign_in()
    mover = player_of(key, server.url, "mover")
    game, last = mover.deal(), events

    def read(query: str, count: int) -> float:
        assert len(key.get(f"app/events/?{query}").ok()["results"]) == count
        return key.ms

    def one_round() -> dict[str, float]:
        nonlocal last
        last += 1
        return {
            "move": mover.timed(f"games/{game['id']}/move/", DRAW),
            "win with an event": winning_move(winner),
            "win without": winning_move(public),
            "one new event": read(f"after={last - 1}", 1),
            "empty poll": read(f"after={last}", 0),
            "page of 100": read(f"after={(events - PLAYERS) // 2}", 100),
            "rare type": read("type=player_deleted", 0),
        }

    return medians(rounds, one_round)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help=f"at least {PLAYERS}")
    parser.add_argument("--rounds", type=int, default=200, help="times that each case is timed")
    options = parser.parse_args()
    with running_server("--workers=1", **HIGH_LIMITS) as server:
        taken = measure(server, options.events, options.rounds)
    print(f"{database_name()}, {options.events:,} events, medians of {options.rounds} rounds")
    for case, ms in taken.items():
        print(f"  {case}: {ms:.2f} ms, {ms / taken['move']:.2f} moves")
    added = taken["win with an event"] / taken["win without"] - 1
    print(f"  An event adds {added:.1%} to a winning move.")


if __name__ == "__main__":
    main()
