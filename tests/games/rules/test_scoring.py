import random
from dataclasses import replace

import pytest

from games.rules import (
    Board,
    Gesture,
    Rules,
    Scoring,
    can_finish,
    deal,
    finishing_moves,
    legal_moves,
    opening_score,
    parse_deck,
    parse_line,
    play,
    play_line,
    points,
    scores,
    take_back,
    winning_score,
)
from tests.data import rows, shuffled, table

ONE, THREE = (Rules(draw, scoring=Scoring.STANDARD) for draw in (1, 3))
VEGAS = Rules(3, scoring=Scoring.VEGAS)
BOARD = table("9C | 2H", "3S", "KD | 4D", "5C", "6D", "3C", waste="2D", foundations=(0, 1, 1, 2))


def earned(board, move, rules, score=500):
    return points(board, play(board, Gesture.parse(move), rules)[1], rules, score)


@pytest.mark.parametrize(
    ("move", "standard", "vegas"),
    [
        ("2D>f", 10, 5),
        ("3S>f", 10, 5),
        ("2H>f", 15, 5),
        ("2D>t2", 5, 0),
        ("2H>t2", 5, 0),
        ("5C>t5", 0, 0),
    ],
)
def test_what_a_step_earns(move, standard, vegas):
    assert [earned(BOARD, move, rules) for rules in (ONE, VEGAS, Rules())] == [standard, vegas, 0]


def test_a_card_brought_down_costs_and_only_standard_scoring_has_a_floor():
    board = table("3H", foundations=(2, 0, 0, 0))
    assert [earned(board, "2C>t1", ONE, score) for score in (20, 10, 0)] == [-15, -10, 0]
    assert earned(board, "2C>t1", VEGAS, -52) == -5


def test_what_turn_overs_cost():
    boards = [table(waste="2C", turn_overs=made) for made in range(5)]
    assert [earned(board, "draw", THREE) for board in boards] == [0, 0, 0, -20, -20]
    assert earned(boards[0], "draw", ONE) == -100
    assert earned(boards[0], "draw", VEGAS) == 0
    assert earned(table(stock="2C"), "draw", ONE) == 0


@pytest.mark.parametrize(
    ("score", "seconds", "final"),
    [(600, 0, 600), (600, 29, 596), (600, 30, 23_927), (600, 109, 7_002), (10, 7_000, 100)],
)
def test_the_time_bonus(score, seconds, final):
    assert winning_score(score, seconds, ONE) == final
    assert winning_score(208, seconds, VEGAS) == 208


@pytest.mark.parametrize("rules", [ONE, THREE, Rules(1, 3, Scoring.STANDARD), VEGAS])
def test_no_cycle_earns_and_undo_and_redo_restore_the_score(rules):
    returns = 0
    for seed in range(6):
        chance, board, score = random.Random(seed), deal(shuffled(seed)), opening_score(rules)
        line, steps, first_met = [score], [], {}
        while len(steps) < 300 and (moves := legal_moves(board, rules)):
            after, step = play(board, chance.choice(moves), rules)
            gain = points(board, step, rules, score)
            assert take_back(after, step) == board == Board.from_text(board.to_text())
            assert play(take_back(after, step), step.move, rules) == (after, step)
            board, score = after, score + gain
            line.append(score)
            steps.append(step)
            cards = replace(board, turn_overs=0)
            returns += cards in first_met
            since = line[first_met.setdefault(cards, len(steps)) :]
            if rules is VEGAS:
                assert score == 5 * board.collected - 52
            elif score > since[0]:
                # Cards that came down at the floor cost nothing, and go up again for 10 each.
                assert min(since) == 0
                assert score <= 10 * board.collected
        assert scores(steps, rules) == line
    assert returns > 20


@pytest.mark.parametrize("row", rows("solved")[::40])
def test_collect_scores_as_its_moves_do_by_hand(row):
    rules = Rules(row["draw"], scoring=Scoring.STANDARD)
    board, line = deal(parse_deck(row["deck"])), iter(parse_line(row["solution"]))
    steps = []
    while not can_finish(board, rules):
        board, step = play(board, next(line), rules)
        steps.append(step)
    moves = finishing_moves(board, rules)
    taps = [Gesture.parse(str(move.card or "draw")) for move in moves]
    by_collect, by_hand = (steps + play_line(board, way, rules)[1] for way in (moves, taps))
    assert scores(by_collect, rules) == scores(by_hand, rules)
    assert scores(by_collect, rules)[-1] > 0
