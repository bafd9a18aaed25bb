"""The beam and the annealing count moves as the rules do, from any position."""

import pytest

from games.rules import Rules
from games.solver.proof import prove
from games.solver.short.annealing import annealed
from games.solver.short.beam import MOVE_COSTS, beam_search
from games.solver.short.state import opening_of
from games.solver.solution import moves_of
from games.solver.solving import solve
from tests.data import position, rows
from tests.games.solver.exhaustive import late_board, limited_board
from tests.games.solver.lines import RULES, spoilt_games


@pytest.mark.parametrize("rules", [*RULES, Rules(1, 2)], ids=str)
def test_the_moves_counted_are_the_moves_played(rules):
    boards = [limited_board(n) if rules.passes else late_board(n) for n in range(40)]
    boards += [board for line, _ in spoilt_games(rules) for board in line[:40:10]]
    beams = 0
    for board in boards:
        if outline := prove(board, rules, 20_000).outline:
            layout, start = opening_of(board, rules)
            moves, shorter = annealed(layout, start, outline, 300)
            assert moves == len(moves_of(shorter, board, rules))
            assert moves <= len(moves_of(outline, board, rules))
            if found := beam_search(layout, start, MOVE_COSTS[rules.draw], 50):
                assert found[0] == len(moves_of(found[1], board, rules))
                beams += 1
    assert beams >= 12


def test_a_beam_finds_only_wins_under_its_bound():
    board, rules = position(rows("solved")[0])
    search = (*opening_of(board, rules), MOVE_COSTS[rules.draw], 200)
    moves, _ = beam_search(*search)
    assert beam_search(*search, under=moves + 1)[0] <= moves
    assert beam_search(*search, under=76 if rules.draw == 1 else 60) is None


def test_where_the_beam_loses_its_way_the_exact_line_is_shortened(monkeypatch):
    monkeypatch.setattr("games.solver.short.effort.beam_search", lambda *_: None)
    board, rules = position(rows("solved")[0])
    assert len(solve(board, rules).solution) < len(solve(board, rules, shorten=False).solution) - 10
