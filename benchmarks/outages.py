"""Seconds without service in each of the cluster's events: python -m benchmarks.outages"""

import argparse
import re

from tests.cluster.compose_upgrade import released_stack, upgrade
from tests.cluster.events import EVENTS
from tests.cluster.machines import running_cluster
from tests.cluster.players import Players


def report(name, players):
    print(
        f"{name:16}{players.longest_gap():10.1f}{players.longest_gap('ended_at'):12.1f}"
        f"{players.slowest:17.1f}{len(players.failures):8}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=40)
    parser.add_argument("--only", default="", help="a pattern for the events' names")
    options = parser.parse_args()
    print("The longest time, in seconds, with")
    print(f"{'':16}{'no move':>10}{'no ending':>12}{'a request open':>17}{'503s':>8}")
    if chosen := [name for name in EVENTS if re.search(options.only, name)]:
        with running_cluster() as cluster:
            for name in chosen:
                with Players(cluster.urls, options.players).playing() as players:
                    EVENTS[name](cluster, players)
                report(name, players)
    if re.search(options.only, "upgrade"):
        with (
            released_stack() as stack,
            Players([stack.nginx.url], options.players).playing() as players,
        ):
            upgrade(stack)
        report("upgrade", players)


if __name__ == "__main__":
    main()
