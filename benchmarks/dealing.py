"""How long winnable deals, analyses and hints take over HTTP: python -m benchmarks.dealing"""

import argparse
from collections import Counter

from benchmarks.stopwatch import HIGH_LIMITS, Line, spread
from games.rules import DRAWS
from tests.servers import running_server


def time_deals(api, draw, count):
    for difficulty in (None, "easy", "medium", "hard"):
        times = []
        for _ in range(count):
            api.deal(draw=draw, kind="winnable", difficulty=difficulty)
            times.append(api.ms)
        print(f"draw {draw}, {difficulty or 'any'} deal: {spread(times)}", flush=True)


def time_analyses(api, draw, count):
    times, verdicts = [], Counter[str]()
    for _ in range(count):
        verdicts[api.act(api.deal(draw=draw), "analysis").ok()["verdict"]] += 1
        times.append(api.ms)
    print(f"draw {draw}, analysis: {spread(times)}, max {max(times):.0f} ms, {dict(verdicts)}")


def time_hints(api, draw, games):
    times = []
    for _ in range(games):
        game = api.deal(draw=draw)
        while game["status"] == "active":
            move = api.act(game, "hint").ok()["move"]
            times.append(api.ms)
            game = api.act(game, "move" if move else "abandon", move).ok()
    print(f"draw {draw}, {len(times)} hints: {spread(times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each row of deals or analyses")
    parser.add_argument("--games", type=int, default=20, help="played by hints, for each draw")
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as server:
        api = Line(server.url).sign_in()
        for draw in DRAWS:
            time_deals(api, draw, options.deals)
            time_analyses(api, draw, options.deals)
            time_hints(api, draw, options.games)


if __name__ == "__main__":
    main()
