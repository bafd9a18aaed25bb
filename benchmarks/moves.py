"""What a move costs, against textbook DRF and itself: python -m benchmarks.moves"""

import argparse
import sys
from collections.abc import Iterator
from random import Random

from benchmarks.stopwatch import HIGH_LIMITS, Line, database_name, medians
from tests.clients import Reply, moves
from tests.data import rows
from tests.servers import ROOT, Server, running_server

DRAW = {"from": "stock"}


class Baseline(Server):
    """The baseline, under gunicorn's threaded worker, with as many threads as the service."""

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


class ActingLine(Line):
    """An application that acts as one of its players."""

    def __init__(self, url: str, key: str) -> None:
        super().__init__(url)
        self.token = key
        self.call("PUT", "app/players/1/").ok(201)

    def send(self, method: str, path: str, body: bytes, headers: dict[str, str]) -> Reply:
        acting = {"Kosynka-Player": "1"} if "/games/" in path else {}
        return super().send(method, path, body, headers | acting)


def solved_moves(player: Line, **rules: str) -> Iterator[float]:
    """The times of real solutions' moves, so they mix draws, runs and turn-ups."""
    while True:
        for row in rows("solved"):
            game = player.deal(deck=row["deck"], draw=row["draw"], **rules)
            for version, move in enumerate(moves(row["solution"])):
                yield player.timed(f"games/{game['id']}/move/", move | {"version": version})


def draws(player: Line, in_contest: bool = False, rated: bool = False) -> Iterator[float]:
    """Taps on the stock of one random deal after another: a contest's cards cannot be chosen."""
    while True:
        if in_contest:
            contest = player.post("contests/", {"kind": "random"}).ok(201)
            game = player.post(f"contests/{contest['id']}/games/").ok(201)
        else:
            game = player.deal(rated=rated)
        for version in range(100):
            yield player.timed(f"games/{game['id']}/move/", DRAW | {"version": version})


def compare(rounds: int, lines: dict[str, Iterator[float]]) -> None:
    """Two kinds of move take turns, in an order that changes every round."""
    chance, (case, usual) = Random(0), lines
    taken = medians(
        rounds, lambda: {name: next(lines[name]) for name in chance.sample(list(lines), 2)}
    )
    print(f"{case} {taken[case]:.2f} ms, {usual} {taken[usual]:.2f} ms")
    print(f"  {case} / {usual}: {taken[case] / taken[usual]:.2f}")


def kinds_of_move(service: Server, rounds: int) -> None:
    key = service.run("create_application", "Benchmark", check=True).stdout.strip()
    by_key = ActingLine(service.url, key)
    one, other = Line(service.url).sign_in(), Line(service.url).sign_in()
    by_key.connection = other.connection = one.connection  # and so the same worker
    compare(rounds, {"by key": solved_moves(by_key), "by token": solved_moves(one)})
    compare(rounds, {"scored": solved_moves(other, scoring="standard"), "plain": solved_moves(one)})
    compare(rounds, {"a contest's": draws(other, in_contest=True), "ordinary": draws(one)})
    compare(rounds, {"rated": draws(other, rated=True), "ordinary": draws(one)})


def picture_against_move(url: str, rounds: int) -> None:
    player = Line(url).sign_in()
    line = solved_moves(player)

    def one_round() -> dict[str, float]:
        taken = {"move": next(line)}
        game = player.get("games/?limit=1").ok()["results"][0]
        assert player.get(f"games/{game['id']}/board.png").status == 200
        return taken | {"picture": player.ms}

    taken = medians(min(rounds, 250), one_round)  # within a minute's limit of pictures
    print(f"move {taken['move']:.2f} ms, picture {taken['picture']:.2f} ms")
    print(f"  picture / move: {taken['picture'] / taken['move']:.2f}")


def against_baseline(url: str, baseline_url: str, rounds: int) -> None:
    player, user = Line(url).sign_in(), Line(baseline_url)
    account = user.post("/sign-up/").ok()
    token = {"Authorization": f"Token {account['token']}"}

    def one_round() -> dict[str, float]:
        user.get("/healthz").ok()
        empty = user.ms
        user.post(f"/count/{account['counter']}/", {"by": 1}, token).ok()
        return {"empty view": empty, "baseline": user.ms, "move": next(line)}

    line = solved_moves(player)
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
            back = {"to_move": player.play(game, "draw draw")["moves"] - 2}
            taken[f"{age} undo of two"] = player.timed(f"games/{game['id']}/undo/", back)
        return taken

    taken = medians(min(rounds, 750), one_round)  # more would fill the log
    print(", ".join(f"{case} {ms:.2f} ms" for case, ms in taken.items()))
    for action in ("move", "undo", "undo of two"):
        ratio = taken[f"late {action}"] / taken[f"early {action}"]
        print(f"  {action} at move 5,005 / at move 5: {ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    rounds = parser.parse_args().rounds
    settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings", "PYTHONPATH": str(ROOT)}
    with (
        running_server(**HIGH_LIMITS) as service,
        running_server(kind=Baseline, **settings) as baseline,
    ):
        print(f"{database_name()}, medians of {rounds} rounds")
        kinds_of_move(service, rounds)
        picture_against_move(service.url, rounds)
        against_baseline(service.url, baseline.url, rounds)
        late_against_early(service.url, rounds)
        for module in ("fixed_sql", "judging"):
            code = f"from benchmarks.{module} import compare; compare({rounds})"
            print(service.run("shell", "--no-imports", "-c", code, check=True).stdout, end="")


if __name__ == "__main__":
    main()
