"""How long winnable deals, analyses and hints take over HTTP: python -m benchmarks.dealing"""

import argparse
from collections import Counter

from benchmarks.sampling import MAIN_RULES, name_of
from benchmarks.stopwatch import HIGH_LIMITS, Line, spread
from tests.servers import running_server


def time_deals(api, rules, count):
    for difficulty in (None,) if rules.passes else (None, "easy", "medium", "hard"):
        times = []
        for _ in range(count):
            api.deal(draw=rules.draw, passes=rules.passes, kind="winnable", difficulty=difficulty)
            times.append(api.ms)
        print(f"{name_of(rules)}, {difficulty or 'any'} deal: {spread(times)}", flush=True)


def time_analyses(api, rules, count):
    times, verdicts = [], Counter[str]()
    for _ in range(count):
        verdicts[
            api.act(api.deal(draw=rules.draw, passes=rules.passes), "analysis").ok()["verdict"]
        ] += 1
        times.append(api.ms)
    print(f"{name_of(rules)}, analysis: {spread(times)}, max {max(times):.0f} ms")
    print(f"  {dict(verdicts)}")


def time_hints(api, rules, games):
    times = []
    for _ in range(games):
        game = api.deal(draw=rules.draw, passes=rules.passes)
        while game["status"] == "active":
            move = api.act(game, "hint").ok()["move"]
            times.append(api.ms)
            game = api.act(game, "move" if move else "abandon", move).ok()
    print(f"{name_of(rules)}, {len(times)} hints: {spread(times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each row of deals or analyses")
    parser.add_argument(
        "--games", type=int, default=20, help="played by hints, for each set of rules"
    )
    options = parser.parse_args()
    with running_server(**HIGH_LIMITS) as server:
        api = Line(server.url).sign_in()
        for rules in MAIN_RULES:
            time_deals(api, rules, options.deals)
            time_analyses(api, rules, options.deals)
            time_hints(api, rules, options.games)


if __name__ == "__main__":
    main()
