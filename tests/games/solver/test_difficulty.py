import random
from collections import Counter, defaultdict
from statistics import mean

import pytest

from games.rules import DRAW, DRAWS, Pile, Rules, deal, legal_moves, play
from games.rules.cards import KING
from games.rules.piles import COLUMN_NUMBER, FOUNDATIONS
from games.solver.difficulty import ROLLOUTS, grade, greedy_wins
from tests.data import shuffled


def is_useful(board, move):
    if move.card is None or move.source in FOUNDATIONS:
        return False
    if move.source is Pile.WASTE or move.target in FOUNDATIONS:
        return True
    down, up = board.tableau[COLUMN_NUMBER[move.source]]
    return move.card == up[0] and bool(down or move.card.rank != KING)


def wins_by_the_rules(board, rules, chance):
    """Greedy play again, on real boards with single moves."""
    idle = 0
    while idle < 50 and (moves := legal_moves(board, rules)):
        useful = [move for move in moves if is_useful(board, move)]
        if not useful and not board.talon:
            break
        board, _ = play(board, chance.choice(useful) if useful else moves[-1], rules)
        idle = 0 if useful else idle + 1
    return board.is_won


@pytest.fixture(scope="module", params=DRAWS)
def graded(request):
    rules, boards = Rules(request.param), defaultdict(list)
    for board in (deal(shuffled(seed)) for seed in range(1000)):
        boards[grade(board, rules)].append(board)
    return rules, boards


def test_no_band_is_rare(graded):
    counts = Counter({band: len(boards) for band, boards in graded[1].items()})
    assert set(counts) == {"easy", "medium", "hard", None}
    assert min(counts.values()) >= 30


def test_another_greedy_player_wins_mostly_sometimes_and_almost_never(graded):
    rules, boards = graded
    chance = random.Random(0)
    easy, medium, hard = (
        mean(wins_by_the_rules(board, rules, chance) for board in (boards[band] * 2)[:60])
        for band in ("easy", "medium", "hard")
    )
    assert easy > 0.7
    assert 0.12 < medium < 0.55
    assert hard < 0.06


def test_a_game_under_way_is_not_graded():
    board, _ = play(deal(shuffled(0)), DRAW, Rules())
    with pytest.raises(ValueError, match="opening board"):
        grade(board, Rules())


def test_a_grade_is_repeatable_and_no_accident_of_the_seed(graded):
    rules, boards = graded
    for board in boards["medium"][:20]:
        assert grade(board, rules) == "medium"
        assert 0.05 < greedy_wins(board, rules, seed=1) / ROLLOUTS < 0.75
