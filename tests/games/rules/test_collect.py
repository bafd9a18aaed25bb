import random
from dataclasses import replace

import pytest

from games.rules import (
    ALL_CARDS,
    Board,
    Column,
    Rules,
    can_finish,
    finishing_moves,
    legal_moves,
    play,
    play_line,
    safe_moves,
)
from games.rules.piles import FOUNDATIONS
from tests.data import table


def open_ending(seed):
    """The last ranks of each suit: some alone in columns, the rest in the talon."""
    chance = random.Random(seed)
    left = chance.sample([card for card in ALL_CARDS if card.rank > 9], 16)
    shown, waste = chance.randrange(7), chance.randrange(10)
    tableau = tuple(Column((), tuple(left[at:shown][:1])) for at in range(7))
    return Board(
        tuple(left[shown + waste :]), tuple(left[shown : shown + waste]), (9,) * 4, tableau
    )


def finishes_by_brute_force(board, rules):
    seen, todo = {board}, [board]
    while todo:
        board = todo.pop()
        for move in legal_moves(board, rules):
            if move.card is None or move.target in FOUNDATIONS:
                after = play(board, move, rules)[0]
                if after.is_won:
                    return True
                if after not in seen:
                    seen.add(after)
                    todo.append(after)
    return False


@pytest.mark.parametrize(("draw", "answers"), [(1, {True}), (3, {True, False})])
def test_finishing_agrees_with_brute_force(draw, answers):
    rules, met = Rules(draw), set()
    for board in map(open_ending, range(80)):
        moves = finishing_moves(board, rules)
        assert (
            can_finish(board, rules) == (moves is not None) == finishes_by_brute_force(board, rules)
        )
        assert moves is None or play_line(board, moves, rules)[0].is_won
        met.add(moves is not None)
    assert met == answers


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize(("passes", "turn_overs"), [(2, 1), (3, 1), (3, 2), (2, 0), (3, 0)])
def test_finishing_within_a_limit_agrees_with_brute_force(draw, passes, turn_overs):
    rules, met = Rules(draw, passes), set()
    for board in map(open_ending, range(40)):
        # On the first pass the stock must have been seen to its end.
        drawn = {} if turn_overs else {"stock": (), "waste": board.talon}
        board = replace(board, turn_overs=turn_overs, **drawn)
        moves = finishing_moves(board, rules)
        assert (
            can_finish(board, rules) == (moves is not None) == finishes_by_brute_force(board, rules)
        )
        assert moves is None or play_line(board, moves, rules)[0].is_won
        met.add(moves is not None)
    assert len(met) == 2


@pytest.mark.parametrize("stock", ["KS QS JS", "JS QS KS", "QS JS KS"])
def test_collect_does_not_tell_the_order_of_an_unseen_stock(stock):
    board = table(stock=stock, foundations=(13, 13, 13, 10))
    assert not can_finish(board, Rules(1, 1))
    assert finishing_moves(board, Rules(1, 3)) is None
    assert can_finish(replace(board, turn_overs=1), Rules(1, 3))


def test_the_last_unseen_card_is_known():
    assert can_finish(table(stock="QS", waste="KS", foundations=(13, 13, 13, 11)), Rules(1, 1))


def test_a_face_down_card_rules_finishing_out():
    board = table("KS | QS", foundations=(13, 13, 13, 11))
    assert not can_finish(board, Rules())
    assert finishing_moves(board, Rules()) is None


@pytest.mark.parametrize(
    ("foundations", "is_sent"),
    [((4, 3, 5, 4), True), ((3, 5, 5, 5), False), ((5, 2, 5, 5), False)],
)
def test_a_card_is_safe_only_when_no_foundation_lags(foundations, is_sent):
    assert bool(safe_moves(table("6H", foundations=foundations), Rules())) == is_sent


@pytest.mark.parametrize(("draw", "sent"), [(1, "AH>fH AS>fS 2H>fH"), (3, "AH>fH 2H>fH")])
def test_safe_collect_follows_turn_ups_and_never_draws(draw, sent):
    board = table("2H | AH", "3H", waste="AS", stock="AC")
    assert " ".join(map(str, safe_moves(board, Rules(draw)))) == sent
