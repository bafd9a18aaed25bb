"""Whether luck averages zero and foresight catches a cheat: python -m benchmarks.luck

Five players play the same random deals. With --results, each game is added to a file as it ends,
and --report gives the figures of such a file, however far its run has come.
"""

import argparse
import json
import os
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product
from pathlib import Path

from benchmarks.luck_players import PLAYERS
from benchmarks.sampling import mean_of, random_decks
from benchmarks.stopwatch import spread
from games.rules import DRAWS, Cards, Rules, deal, play_line
from games.solver.foresight import Foresight, game_evidence
from games.solver.loading import load
from games.solver.luck import judge
from games.solver.solving import Verdict, decide
from games.solver.verdicts import DEALING_NODES

CAUGHT, SUSPECT = 10_000, 100  # odds
HONEST_PAST, CAREER = 100, 300  # games
RESAMPLES = 10


def play_games(players: Iterable[str], deals: int, seed: int) -> Iterator[dict]:
    for name in players:
        for deck, draw in product(random_decks(deals, seed), DRAWS):
            yield one_game(name, deck, Rules(draw))


def one_game(player: str, deck: Cards, rules: Rules) -> dict:
    board = deal(deck)
    steps = PLAYERS[player](board, rules)
    start = time.process_time()
    luck = judge(deck, rules, steps)
    return {
        "ms": (time.process_time() - start) * 1000,
        "player": player,
        "draw": rules.draw,
        "won": play_line(board, [step.move for step in steps], rules)[0].is_won,
        "luck": luck.total,
        "winnable": decide(board, rules, DEALING_NODES).verdict is Verdict.WINNABLE,
        "evidence": game_evidence(luck.turn_ups, rules.draw, winnable=True),
    }


def games_to_reach(odds: float, evidences: Iterable[float]) -> float:
    foresight = Foresight()
    for evidence in evidences:
        if (foresight := foresight.after(evidence)).odds >= odds:
            return foresight.games
    return float("inf")


def report(games: list[dict], careers: int) -> None:
    """A career draws its games at random from those that the player played on winnable deals."""
    chance, played, evidences = random.Random(0), defaultdict(list), defaultdict(list)
    for game in games:
        played[game["draw"], game["player"]].append(game)
        if game["winnable"]:
            evidences[game["draw"], game["player"]].append(game["evidence"])
    for (draw, player), its in sorted(played.items()):
        won, luck = ([float(game[name]) for game in its] for name in ("won", "luck"))
        adjusted = [game["won"] - game["luck"] for game in its]
        print(f"draw {draw}, {player}: {len(its)} games, won {mean_of(won)}")
        print(f"  luck {mean_of(luck)}, adjusted result {mean_of(adjusted)}")
        print(f"  variance lower by {variance_ratio(won, adjusted, chance)}")
        print(f"  processor time of judging: {spread([game['ms'] for game in its])}")
        if not (pool := evidences[draw, player]):
            continue
        if player != "solver":
            print(f"  ever reach odds of {SUSPECT}: {suspected(pool, careers, chance)}")
            continue
        honest = evidences[draw, "strong_hints"] or evidences[draw, "plain_hints"]
        for past in (0, HONEST_PAST) if honest else (0,):
            careers_played = (
                chain(
                    chance.choices(honest, k=past) if past else (), chance.choices(pool, k=CAREER)
                )
                for _ in range(careers)
            )
            median = statistics.median(games_to_reach(CAUGHT, one) for one in careers_played)
            print(f"  games to odds of {CAUGHT} after {past} honest ones: median {median - past}")


def variance_ratio(won: list[float], adjusted: list[float], chance: random.Random) -> str:
    """With a bootstrap margin."""

    def ratio(pairs: Iterable[tuple[float, float]]) -> float:
        raw, less_luck = map(statistics.pvariance, zip(*pairs, strict=True))
        return raw / less_luck if less_luck else 1.0

    pairs = list(zip(won, adjusted, strict=True))
    ratios = [ratio(chance.choices(pairs, k=len(pairs))) for _ in range(10 * RESAMPLES)]
    return f"{ratio(pairs):.2f} ± {1.96 * statistics.stdev(ratios):.2f} times"


def suspected(pool: list[float], careers: int, chance: random.Random) -> str:
    """The margin is a bootstrap's, since all the careers share one sample of games."""

    def share(games: list[float]) -> float:
        lengths = (games_to_reach(SUSPECT, chance.choices(games, k=CAREER)) for _ in range(careers))
        return sum(length <= CAREER for length in lengths) / careers

    shares = [share(chance.choices(pool, k=len(pool))) for _ in range(RESAMPLES)]
    margin = 1.96 * statistics.stdev(shares)
    return f"{100 * share(pool):.2f} ± {100 * margin:.2f}% of careers of {CAREER} games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each draw and player")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--careers", type=int, default=2000, help="for each figure on foresight")
    parser.add_argument("--results", type=Path, default=Path(os.devnull), metavar="FILE")
    parser.add_argument("--report", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.report:
        games = list(map(json.loads, options.report.read_text().splitlines()))
    else:
        load(lambda: print("Compiling the solver."))
        print(f"seed {options.seed}", flush=True)
        games = []
        with options.results.open("a") as results:
            for game in play_games(options.players, options.deals, options.seed):
                games.append(game)
                print(json.dumps(game), file=results, flush=True)
    report(games, options.careers)


if __name__ == "__main__":
    main()
