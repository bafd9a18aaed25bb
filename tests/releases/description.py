"""Prints, as JSON, what a program written against the release sees of the library.

It is run twice: in the released tree and in today's.
"""

import dataclasses
import enum
import importlib
import importlib.util
import inspect
import json
import random
import sys

import games.rules.hints
from games import rules
from games.solver.choosing import choose
from games.solver.loading import load
from games.solver.solving import Outcome, Pruning, Verdict, solve

PUBLIC = {
    "games.rules": rules.__all__,
    "games.rules.hints": games.rules.hints.__all__,
    "games.rules.errors": ["IllegalMoveError", "UnreadableError"],
    "games.solver.solving": ["solve", "Outcome", "Verdict", "Pruning"],
    "games.solver.choosing": ["choose"],
    "games.solver.loading": ["load", "load_solving"],
    "config.cli": ["main"],
    "config.settings": ["DATABASES"],
    "config.wsgi": ["application"],
    "kosynka.players.usernames": ["validate_username"],
    "kosynka.players.backends": ["LimitedBackend"],
}
if importlib.util.find_spec("games.contests"):  # the first release had none of these
    PUBLIC["games.solver.solving"] += ["solve_shortest", "decide"]
    PUBLIC["games.solver.loading"] += ["load_deciding"]
    PUBLIC |= {
        "games.rules.typed": ["read_move", "write_move"],
        "games.solver.analysis": ["analyse"],
        "games.solver.review": ["review"],
        "games.solver.hints.chances": ["chances"],
    }


def parameters(function):
    """Their names, and whether each is required."""
    found = inspect.signature(function).parameters.values()
    return [[one.name, one.kind.name, one.default is one.empty] for one in found]


def shape(thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return {"parameters": parameters(thing)}
    if not (inspect.isclass(thing) and thing.__module__.startswith("games")):
        return {}
    if issubclass(thing, enum.Enum):
        has_codes = thing not in (rules.Fault, Pruning)
        return {name: has_codes and member.value for name, member in thing.__members__.items()}
    members = {name: shape(getattr(thing, name)) for name in dir(thing) if name[0] != "_"}
    if dataclasses.is_dataclass(thing) or issubclass(thing, tuple):
        members["parameters"] = parameters(thing)
    return members


def random_game(seed):
    chance, game = random.Random(seed), rules.Rules(rules.DRAWS[seed % 2])
    deck = rules.format_deck(chance.sample(rules.ALL_CARDS, 52))
    board = rules.deal(rules.parse_deck(deck))
    for _ in range(150):
        legal = rules.legal_moves(board, game)
        after, step = rules.play(board, rules.Gesture.parse(str(chance.choice(legal))), game)
        assert rules.take_back(after, step) == board == rules.Board.from_text(board.to_text())
        source, target, cards, turned_up, turned_down = step
        try:
            tap = str(
                rules.resolve(board, rules.Gesture(card=chance.choice(rules.ALL_CARDS)), game)
            )
        except rules.IllegalMoveError as refusal:
            tap = refusal.reason
        yield {
            "board": [board.to_text(), rules.visible(board)],
            "legal": [move.to_json() for move in legal],
            "step": [step.to_text(), source, target, repr((cards, turned_up, turned_down))],
            "tap": tap,
            "safe": [str(move) for move in rules.safe_moves(board, game)],
            "can_finish": rules.can_finish(board, game),
        }
        board = after


def solved(row):
    """Solutions and hints may get better, so they need only be legal."""
    board, game = rules.deal(rules.parse_deck(row["deck"])), rules.Rules(draw=row["draw"])
    outcome = solve(board, game, nodes=1_000_000, shorten=False, pruning=~Pruning.BETTER_WASTE)
    assert isinstance(outcome, Outcome)
    if outcome.verdict is Verdict.WINNABLE:
        line = rules.parse_line(" ".join(map(str, outcome.solution)))
        assert rules.play_line(board, line, game)[0].is_won
    for choice in (choose, games.rules.hints.plain_choice, lambda view, routes: routes[-1]):
        plan, stuck, won = games.rules.hints.advise(board, game, choice)
        rules.play_line(board, rules.parse_line(" ".join(str(move) for move, _ in plan)), game)
    return [outcome.verdict, stuck, won]


if __name__ == "__main__":
    load(lambda: None)
    names = {
        module: {name: shape(getattr(importlib.import_module(module), name)) for name in names}
        for module, names in PUBLIC.items()
    }
    played = [list(random_game(seed)) for seed in range(4)]
    verdicts = [solved(row) for row in json.load(sys.stdin)]
    print(json.dumps({"names": names, "results": {"games": played, "verdicts": verdicts}}))
