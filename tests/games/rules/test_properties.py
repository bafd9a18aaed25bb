"""What holds in every position, checked along seeded random games."""

import doctest
import pickle
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import games.rules
from games.rules import (
    ALL_CARDS,
    Board,
    IllegalMoveError,
    Move,
    Pile,
    Rules,
    Step,
    deal,
    legal_moves,
    parse_deck,
    parse_line,
    play,
    take_back,
)
from games.rules.piles import FOUNDATIONS
from tests.data import rows, shuffled
from tests.servers import ROOT


def wander(seed, length=150):
    """Random moves, from some way into a winning line so that late positions are met too."""
    chance, row = random.Random(seed), rows("solved")[seed * 7]
    board, rules, line = (
        deal(parse_deck(row["deck"])),
        Rules(row["draw"]),
        parse_line(row["solution"]),
    )
    line = line[: chance.randrange(len(line))]
    for number in range(len(line) + length):
        if not (moves := legal_moves(board, rules)):
            return
        after, step = play(
            board, line[number] if number < len(line) else chance.choice(moves), rules
        )
        yield board, step, after, rules
        board = after


@pytest.mark.parametrize("seed", range(0, 48, 2))
def test_there_are_always_52_cards_and_undo_is_exact(seed):
    for before, step, after, _ in wander(seed):
        collected = [card for pile in FOUNDATIONS for card in after.face_up(pile)]
        in_columns = [card for down, up in after.tableau for card in down + up]
        assert sorted([*after.talon, *collected, *in_columns]) == sorted(ALL_CARDS)
        assert all(up or not down for down, up in after.tableau)
        assert take_back(after, step) == before
        assert Board.from_text(after.to_text()) == after
        assert Step.from_text(step.to_text()) == step
        assert len(after.to_text()) <= 140
        assert len(step.to_text()) <= 62


@pytest.mark.parametrize("seed", range(1, 48, 6))
def test_legal_moves_is_exactly_what_play_accepts(seed):
    piles = [pile for pile in Pile if pile is not Pile.OWN_FOUNDATION]
    for board, _, _, rules in list(wander(seed))[::60]:
        accepted = []
        for source in piles:
            for target in piles:
                for card in (None, *ALL_CARDS):
                    with suppress(IllegalMoveError):
                        accepted.append(play(board, Move(source, card, target), rules)[1].move)
        assert sorted(set(accepted), key=repr) == sorted(legal_moves(board, rules), key=repr)


def test_the_stored_texts_do_not_change():
    board, step = play(deal(ALL_CARDS), parse_line("AC")[0], Rules())
    assert step.to_text() == "t1|fC|AC||"
    assert board.to_text() == (
        "KSQSJSTS9S8S7S6S5S4S3S2SASKHQHJHTH9H8H7H6H5H4H3H||1000|:|2C:8C|3C9C:AD|4CTC2D:6D"
        "|5CJC3D7D:TD|6CQC4D8DJD:KD|7CKC5D9DQDAH:2H"
    )


def test_values_and_errors_can_cross_to_another_process():
    board = deal(shuffled(0))
    assert pickle.loads(pickle.dumps(board)) == board
    assert (
        pickle.loads(pickle.dumps(IllegalMoveError(games.rules.Refusal.NO_PLACE))).reason
        == "no_place"
    )


def test_the_rules_need_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-c", "import games.rules.hints"], cwd=ROOT, check=True)


@pytest.mark.parametrize("module", [games.rules, games.rules.cards])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted
    assert not result.failed
