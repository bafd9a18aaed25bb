"""How long winnable deals and analyses take over HTTP: python -m benchmarks.dealing"""

import argparse
from collections import Counter

from benchmarks.stopwatch import HIGH_LIMITS, Line, spread
from tests.servers import running_server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each row")
    deals = range(parser.parse_args().deals)
    with running_server(**HIGH_LIMITS) as server:
        api = Line(server.url).sign_in()
        for draw in (1, 3):
            for difficulty in (None, "easy", "medium", "hard"):
                times = []
                for _ in deals:
                    api.deal(draw=draw, kind="winnable", difficulty=difficulty)
                    times.append(api.ms)
                print(f"draw {draw}, {difficulty or 'any'} deal: {spread(times)}", flush=True)
            times, verdicts = [], Counter[str]()
            for _ in deals:
                verdicts[api.act(api.deal(draw=draw), "analysis").ok()["verdict"]] += 1
                times.append(api.ms)
            print(
                f"draw {draw}, analysis: {spread(times)}, max {max(times):.0f} ms, {dict(verdicts)}"
            )


if __name__ == "__main__":
    main()
