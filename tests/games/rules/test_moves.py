"""The rule book, a sentence at a time, on tables with only the cards that matter."""

import pytest

from games.rules import (
    Card,
    Gesture,
    IllegalMoveError,
    Pile,
    Rules,
    UnreadableError,
    deal,
    legal_moves,
    play,
    take_back,
)
from tests.data import cards, shuffled, table

ONE, THREE = Rules(1), Rules(3)

BOARD = table(
    "QD | 9S 8H 7C",
    "9C",
    "2D | KH",
    "",
    "KS",
    "TD",
    "3H",
    stock="5D 6D",
    waste="JC 8D",
    foundations=(2, 0, 2, 0),
)


def gesture(source=None, card=None, target=None):
    return Gesture(
        source and Pile.parse(source), card and Card.parse(card), target and Pile.parse(target)
    )


def test_the_deal_goes_row_by_row_and_card_29_is_drawn_first():
    deck = shuffled(1)
    board = deal(deck)
    assert [len(column.down) for column in board.tableau] == list(range(7))
    assert board.tableau[2] == ((deck[2], deck[8]), (deck[13],))
    assert play(board, gesture("stock"), THREE)[0].waste == deck[28:31]


def test_only_a_whole_deck_is_dealt_and_only_one_or_three_are_drawn():
    with pytest.raises(UnreadableError, match="has 31"):
        deal(shuffled(1)[:31])
    with pytest.raises(ValueError, match="1 or 3"):
        Rules(2)


@pytest.mark.parametrize(
    ("asked", "made"),
    [
        ((None, "8H", "t2"), "8H>t2"),  # part of a run
        (("t1", None, "t2"), "8H>t2"),
        (("t1", None, "t6"), "9S>t6"),
        (("T7", None, "F"), "3H>fH"),
        (("t7", None, None), "3H>fH"),
        ((None, "8d", None), "8D>t2"),
        (("waste", None, None), "8D>t2"),
        ((None, "KH", None), "KH>t4"),
        ((None, "KS", "t4"), "KS>t4"),  # pointless, but a drag may
        (("fC", None, "t7"), "2C>t7"),
        (("f", "2C", "t7"), "2C>t7"),
        (("stock", None, "waste"), "draw"),
    ],
)
def test_any_part_of_a_move_that_is_enough(asked, made):
    assert str(play(BOARD, gesture(*asked), ONE)[1].move) == made


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ((None, "7C", "t2"), "wrong_rank"),
        ((None, "8D", "t6"), "wrong_rank"),
        (("t1", None, "t7"), "wrong_rank"),
        ((None, "9C", "f"), "wrong_rank"),
        ((None, "3H", "fC"), "wrong_suit"),
        ((None, "9C", "t4"), "king_only"),
        (("t1", None, "t4"), "king_only"),
        ((None, "8D", "f"), "ace_first"),
        ((None, "8H", "f"), "one_card_only"),
        ((None, "JC", "t2"), "card_unavailable"),  # under the waste's top
        ((None, "AH", "t2"), "card_unavailable"),  # under a foundation's top
        (("t4", None, "t1"), "empty_pile"),
        (("fS", None, None), "empty_pile"),
        (("t2", "8H", "t2"), "wrong_pile"),
        ((None, "8H", "t1"), "wrong_pile"),
        ((None, "8H", "waste"), "wrong_pile"),
        (("stock", None, "t1"), "wrong_pile"),
        (("waste", None, "stock"), "wrong_pile"),  # the stock is not empty yet
        ((None, "7C", None), "no_place"),
        ((None, "KS", None), "no_place"),  # it already starts its column
        ((None, "2C", None), "no_place"),  # a tap takes nothing off a foundation
    ],
)
def test_each_refusal_has_its_reason(asked, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        play(BOARD, gesture(*asked), ONE)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("asked", [(None, "8S", "t2"), ("t1", None, "t2")])
def test_colours_alternate(asked):
    with pytest.raises(IllegalMoveError, match="wrong_colour"):
        play(table("9H 8S 7D", "9C"), gesture(*asked), ONE)


@pytest.mark.parametrize("hidden", ["QD", "2D", "5D", "6D"])
def test_a_hidden_card_is_refused_alike_wherever_it_is_said_to_be(hidden):
    for source in (None, *Pile):
        for target in (None, *Pile):
            with pytest.raises(IllegalMoveError, match="card_unavailable"):
                play(BOARD, gesture(source, hidden, target), ONE)


@pytest.mark.parametrize("asked", [(), (None, None, "t1"), ("f", None, "t1")])
def test_a_gesture_must_say_what_moves(asked):
    with pytest.raises(UnreadableError):
        gesture(*asked)


def test_a_card_turns_up_with_the_move_and_down_again_with_the_undo():
    after, step = play(BOARD, gesture(card="9S"), ONE)
    assert after.tableau[0] == ((), cards("QD"))
    assert (step.turned_up, step.inverse.turned_down) == cards("QD QD")
    assert take_back(after, step) == BOARD


def test_a_tap_prefers_the_foundation_and_then_the_leftmost_column():
    board = table("4S", "3H", "4C", foundations=(0, 0, 2, 0))
    assert [str(move) for move in legal_moves(board, ONE)] == ["3H>fH", "3H>t1", "3H>t3"]
    assert play(board, gesture("t2"), ONE)[1].target == "fH"
    assert play(table("4S", "3H", "4C"), gesture("t2"), ONE)[1].target == "t1"


def test_a_short_draw_turns_what_is_left_and_a_turn_over_keeps_the_order():
    start = table(stock="5C 4C 3C 2C")
    board, shown = start, []
    for _ in range(3):
        board, step = play(board, gesture("stock"), THREE)
        shown.append(step.cards)
    assert shown == [cards("2C 3C 4C"), cards("5C"), cards("2C 3C 4C 5C")]
    assert board == start


def test_there_is_nothing_to_draw_once_the_talon_is_used_up():
    assert legal_moves(table("5C"), ONE) == []
    with pytest.raises(IllegalMoveError, match="empty_pile"):
        play(table("5C"), gesture("stock"), ONE)
