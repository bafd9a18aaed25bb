"""Bitboards against the plain rules."""

import random

from games.rules import ALL_CARDS, Board, Pile, Rules, deal, is_safe, legal_moves, play
from games.rules.bitboards import legal_plays, needed, safe, set_of
from games.rules.hints.state import view_of
from games.rules.piles import COLUMNS, FOUNDATIONS
from tests.data import shuffled


def test_the_safe_cards_are_those_of_the_rules():
    chance = random.Random(0)
    for _ in range(500):
        level = chance.randint(0, 13)
        heights = tuple(min(max(level + chance.randint(-2, 2), 0), 13) for _ in range(4))
        board = Board((), (), heights, ())
        raised = [card for at, card in enumerate(ALL_CARDS) if card.rank <= heights[at // 13]]
        assert safe(set_of(raised)) == set_of(card for card in ALL_CARDS if is_safe(board, card))


def test_legal_plays_are_the_legal_moves_with_hops_left_out():
    rules, chance = Rules(), random.Random(0)
    for board in (deal(shuffled(seed)) for seed in range(8)):
        for _ in range(150):
            moves = legal_moves(board, rules)
            foundation, up, anchors = view_of(board, rules).state[:3]
            top = set_of(board.waste[-1:])
            layable, raisable = legal_plays(foundation, up, anchors, top)
            laid = set_of({move.card for move in moves if move.target in COLUMNS})
            assert layable == laid & (anchors | top | foundation & needed(foundation))
            raised = set_of({move.card for move in moves if move.target in FOUNDATIONS})
            hops = {move.source for move in moves if move.target in COLUMNS} - {Pile.WASTE}
            freed = set_of(card for pile in hops for card in board.face_up(pile))
            assert raised & raisable == raised
            assert raisable & ~freed == raised & ~freed
            board, _ = play(board, chance.choice(moves), rules)
