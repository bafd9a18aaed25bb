"""The rules against figures from independent programs."""

import pytest

from games.rules import can_finish, finishing_moves, legal_moves, parse_line, play, play_line
from tests.data import cases, position, rows


def perft(board, rules, depth, known):
    if (board, depth) not in known:
        moves = legal_moves(board, rules)
        known[board, depth] = (
            len(moves)
            if depth == 1
            else sum(perft(play(board, move, rules)[0], rules, depth - 1, known) for move in moves)
        )
    return known[board, depth]


@pytest.mark.parametrize("row", rows("perft"))
def test_counts_of_move_sequences(row):
    board, rules = position(row)
    known = {}
    depths = range(1, len(row["counts"]) + 1)
    assert [perft(board, rules, depth, known) for depth in depths] == row["counts"]


def test_every_solution_wins():
    for row in rows("solved"):
        board, rules = position(row)
        assert play_line(board, parse_line(row["solution"]), rules)[0].is_won


@pytest.mark.parametrize(
    "row", cases("collect_buried", "collect_order_matters", "collect_with_draws")
)
def test_collect_is_offered_exactly_when_it_finishes(row):
    board, rules = position(row)
    moves = finishing_moves(board, rules)
    assert can_finish(board, rules) == (moves is not None) == row["expect"]["can_collect"]
    assert moves is None or play_line(board, moves, rules)[0].is_won
