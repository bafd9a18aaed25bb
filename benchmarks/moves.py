"""A move against textbook DRF, and move 5,000 against move 5: python -m benchmarks.moves"""

import argparse
import sys
from collections.abc import Iterator

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from tests.clients import moves
from tests.data import rows
from tests.servers import ROOT, Server, running_server

DRAW = {"from": "stock"}


class Baseline(Server):
    """The baseline, under the same gunicorn workers as the service."""

    def command(self) -> list[str]:
        self.run("migrate", check=True)  # first, for the users that the baseline's tables point at
        self.run("migrate", "--run-syncdb", check=True)
        return [
            sys.executable,
            "-m",
            "gunicorn",
            "django.core.wsgi:get_wsgi_application()",
            f"--bind=127.0.0.1:{self.port}",
            "--workers=2",
            "--threads=8",
            "--keep-alive=75",
            "--no-control-socket",
        ]


def against_baseline(url: str, baseline_url: str, rounds: int) -> None:
    """The moves are those of real solutions, so they mix draws, runs and turn-ups."""
    player, user = Line(url).sign_in(), Line(baseline_url)
    account = user.post("/sign-up/").ok()
    token = {"Authorization": f"Token {account['token']}"}

    def solved_moves() -> Iterator[tuple[str, object]]:
        while True:
            for row in rows("solved"):
                game = player.deal(deck=row["deck"], draw=row["draw"])
                for version, move in enumerate(moves(row["solution"])):
                    yield f"games/{game['id']}/move/", move | {"version": version}

    def one_round() -> dict[str, float]:
        user.get("/healthz").ok()
        empty = user.ms
        user.post(f"/count/{account['counter']}/", {"by": 1}, token).ok()
        return {"empty view": empty, "baseline": user.ms, "move": player.timed(*next(line))}

    line = solved_moves()
    taken = medians(rounds, one_round)
    print(", ".join(f"{case} {ms:.2f} ms" for case, ms in taken.items()))
    print(f"  move / baseline: {taken['move'] / taken['baseline']:.2f}")


def late_against_early(url: str, rounds: int) -> None:
    """Twenty-five taps on the stock bring a board back, so both games show the same cards."""
    early, late = Line(url).sign_in(), Line(url).sign_in()
    deck = rows("solved")[0]["deck"]
    long_game = late.deal(deck=deck)
    for count in (1000, 1000, 1000, 1000, 1000, 4):
        late.play(long_game, "draw " * count)

    def one_round() -> dict[str, float]:
        short_game, taken = early.play(early.deal(deck=deck), "draw " * 4), {}
        for age, player, game in (("early", early, short_game), ("late", late, long_game)):
            player.read(game)
            taken[f"{age} move"] = player.timed(f"games/{game['id']}/move/", DRAW)
            taken[f"{age} undo"] = player.timed(f"games/{game['id']}/undo/")
        return taken

    taken = medians(min(rounds, 2000), one_round)  # more would fill the log
    print(", ".join(f"{case} {ms:.2f} ms" for case, ms in taken.items()))
    for action in ("move", "undo"):
        ratio = taken[f"late {action}"] / taken[f"early {action}"]
        print(f"  {action} 5,005 / {action} 5: {ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    rounds = parser.parse_args().rounds
    settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings", "PYTHONPATH": str(ROOT)}
    with (
        running_server(**HIGH_LIMITS) as service,
        running_server(kind=Baseline, **settings) as baseline,
    ):
        print(f"{database_name()}, medians of {rounds} rounds")
        against_baseline(service.url, baseline.url, rounds)
        late_against_early(service.url, rounds)


if __name__ == "__main__":
    main()
