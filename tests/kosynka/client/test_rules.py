"""The client library's own check of a move, against the rules that the server plays by."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from games.rules import ALL_CARDS, Rules, deal, legal_moves, play, turn_overs_left, visible
from tests.deployment.programs import program

pytestmark = pytest.mark.databaseless


def ask_the_library(**question):
    command = [program("node"), Path(__file__).with_name("rules.js")]
    return json.loads(subprocess.check_output(command, input=json.dumps(question), text=True))


def random_game(seed):
    chance = random.Random(seed)
    rules = Rules(draw=chance.choice([1, 3]), passes=chance.choice([None, None, 1, 3]))
    board, states = deal(chance.sample(ALL_CARDS, 52)), []
    while len(states) < 150 and not board.is_won:
        moves = legal_moves(board, rules)
        state = {"board": visible(board), "draw": rules.draw}
        state["turn_overs_left"] = turn_overs_left(board, rules)
        states.append(state | {"legal": [move.to_json() for move in moves]})
        if not moves:
            break
        weights = [6 if move.target.startswith("f") or not move.card else 1 for move in moves]
        board, step = play(board, chance.choices(moves, weights)[0], rules)
        cards, turned_up = (
            [str(card) for card in step.cards],
            step.turned_up and str(step.turned_up),
        )
        states[-1]["step"] = {"from": step.source, "to": step.target}
        states[-1]["step"] |= {"cards": cards, "turned_up": turned_up}
    return states


def test_the_clients_moves_are_the_servers_legal_moves_and_its_undo_is_exact():
    games = [random_game(seed) for seed in range(60)]
    states = [state for game in games for state in game]
    kinds = {(move["from"][0], move["to"][0]) for state in states for move in state["legal"]}
    assert len(states) > 5000
    assert kinds == {tuple(pair) for pair in ["sw", "ws", "wt", "wf", "tt", "tf", "ft"]}
    assert any(state["turn_overs_left"] == state["board"]["stock"] == 0 for state in states)
    assert ask_the_library(games=games)["faults"][:3] == []


def test_a_last_pass_is_a_dead_end_only_if_no_shifting_of_cards_leads_on():
    run = {"waste": ["9S"], "t1": [None, "3S", "2H"], "t2": [None, "3C"]}
    foundation = {"fH": ["AH", "2H", "3H"], "t1": [None, "4S"]}
    cases = [
        (True, run),
        (False, run | {"fS": ["AS", "2S"]}),  # 2H steps aside for 3S
        (False, run | {"t3": ["4D"]}),  # a card turns up
        (True, foundation | {"waste": ["9S"]}),
        (False, foundation | {"waste": ["2S"]}),  # 3H comes down to take it
        (True, {"waste": ["9S"], "t1": ["KH"]}),
    ]
    dead_ends, positions = map(list, zip(*cases, strict=True))
    assert ask_the_library(lastPasses=positions)["deadEnds"] == dead_ends
