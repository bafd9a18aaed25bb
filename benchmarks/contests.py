"""A full contest's standings, and making one: python -m benchmarks.contests"""

import argparse

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians, spread
from tests.servers import Server, running_server

DRAW = {"from": "stock"}
RULES = {
    "draw one": {},
    "draw three": {"draw": 3},
    "hard, draw three": {"draw": 3, "difficulty": "hard"},
    "Vegas, draw one": {"scoring": "vegas"},
    "Vegas, draw three": {"draw": 3, "scoring": "vegas"},
}


def standings(server: Server, entrants: int, rounds: int) -> None:
    player = Line(server.url).sign_in()
    contest = player.post("contests/", {"rounds": 10, "kind": "random"}).ok(201)["id"]
    player.post(f"contests/{contest}/games/", {"round": 1}).ok(201)
    code = f"from benchmarks.contests_data import fill; fill({contest!r}, {entrants - 1})"
    server.run("shell", "--no-imports", "-c", code, check=True)
    game, path = player.deal(), f"contests/{contest}/standings/"

    def one_round() -> dict[str, float]:
        table = player.get(path)
        taken = {"standings": player.ms}
        assert table.ok()["total"] == entrants
        player.get(path, {"If-None-Match": table.headers["ETag"]}).ok(304)
        return taken | {"304": player.ms, "move": player.timed(f"games/{game['id']}/move/", DRAW)}

    taken = medians(rounds, one_round)
    print(f"{entrants:,} entrants, 10 rounds:", *[f"{k} {ms:.1f} ms" for k, ms in taken.items()])
    for case in ("standings", "304"):
        print(f"  {case} / move: {taken[case] / taken['move']:.2f}")


def making(url: str, count: int) -> None:
    organiser = Line(url).sign_in()
    for name, rules in RULES.items():
        times = []
        for _ in range(count):
            organiser.post("contests/", {"rounds": 10, **rules}).ok(201)
            times.append(organiser.ms)
        print(f"Ten winnable rounds, {name}: {spread(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=100, help="times that each read is timed")
    parser.add_argument("--contests", type=int, default=20, help="made under each set of rules")
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as server:
        print(database_name())
        standings(server, options.entrants, options.rounds)
        making(server.url, options.contests)


if __name__ == "__main__":
    main()
