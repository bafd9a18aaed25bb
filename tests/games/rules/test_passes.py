import pytest

from games.rules import (
    DRAW,
    TURN_OVER,
    Board,
    Gesture,
    IllegalMoveError,
    Pile,
    Refusal,
    Rules,
    Scoring,
    deal,
    is_stock_secret,
    legal_moves,
    play,
    play_line,
    take_back,
    turn_overs_left,
)
from games.rules.legality import draws_to
from tests.data import cards, shuffled, table

TAP = Gesture(Pile.STOCK)


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("passes", [1, 2, 3])
def test_a_limit_allows_one_turn_over_fewer_and_undo_gives_each_back(draw, passes):
    rules, line = Rules(draw, passes), [deal(shuffled(0))]
    steps = []
    while {DRAW, TURN_OVER} & set(legal_moves(line[-1], rules)):
        board, step = play(line[-1], TAP, rules)
        line.append(board)
        steps.append(step)
        made = [step.move for step in steps].count(TURN_OVER)
        assert turn_overs_left(board, rules) == passes - 1 - made
        assert is_stock_secret(board, rules) == (len(steps) < 24 // draw)
        assert Board.from_text(board.to_text()) == board
    assert len(steps) == passes * (24 // draw + 1) - 1
    for move in (TAP, TURN_OVER):
        with pytest.raises(IllegalMoveError) as refusal:
            play(line[-1], move, rules)
        assert refusal.value.reason is Refusal.NO_PASSES_LEFT
    assert list(map(take_back, line[1:], steps)) == line[:-1]


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(1, scoring=Scoring.STANDARD)])
def test_where_passes_are_all_alike_going_round_comes_back_to_the_same_board(rules):
    board = deal(shuffled(0))
    after, _ = play_line(board, [TAP] * (24 // rules.draw + 1), rules)
    assert after == board
    assert after.to_text() == board.to_text()
    assert turn_overs_left(after, rules) is None
    assert not is_stock_secret(board, rules)


def test_an_empty_talon_is_empty_whatever_the_limit():
    with pytest.raises(IllegalMoveError, match="empty_pile"):
        play(table("5H"), TAP, Rules(1, 1))


def test_no_draws_lead_to_a_card_behind_the_last_turn_over():
    board, (card,) = table(stock="2C", waste="3C 4C", turn_overs=1), cards("3C")
    assert draws_to(board, card, Rules(1, 3)) == [DRAW, TURN_OVER, DRAW]
    with pytest.raises(LookupError):
        draws_to(board, card, Rules(1, 2))


def test_vegas_sets_its_own_limit():
    assert Rules(1, scoring="vegas") == Rules(1, 1, Scoring.VEGAS)
    assert Rules(3, scoring=Scoring.VEGAS).passes == 3


@pytest.mark.parametrize("options", [(1, 0), (1, 4), (1, 3, "vegas"), (1, None, "golf")])
def test_rules_that_do_not_exist_are_refused(options):
    with pytest.raises(ValueError, match=r"passes|golf"):
        Rules(*options)
