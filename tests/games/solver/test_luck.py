import math
import random
from functools import cache
from itertools import permutations
from statistics import fmean

import pytest

from games.rules import DRAWS, Rules, deal, legal_moves, play
from games.solver.foresight import WINNABLE_SHARE, Foresight, card_evidence, game_evidence
from games.solver.hints.weights import MEAN_OPENING_CHANCE
from games.solver.luck import judge, opening_chance, turn_up_chances
from games.solver.solving import Verdict, decide, solve
from games.solver.verdicts import DEALING_NODES
from tests.data import shuffled
from tests.games.rules.hints.following import follow, named, reshuffled

each_draw = pytest.mark.parametrize("rules", [*map(Rules, DRAWS)], ids=named)


def played(board, moves, rules):
    """Each step, with the board before it."""
    for move in moves:
        after, step = play(board, move, rules)
        yield board, step
        board = after


@cache
def hinted(seed, rules):
    opening = deal(shuffled(seed))
    moves = [move for _, advice in follow(opening, rules) for move, _ in advice.plan]
    return list(played(opening, moves, rules))


def steps_of(seed, rules):
    return [step for _, step in hinted(seed, rules)]


@each_draw
def test_boards_that_differ_only_in_face_down_cards_get_the_same_chances(rules):
    opening = deal(shuffled(1))
    assert opening_chance(reshuffled(opening, 0), rules) == opening_chance(opening, rules)
    turn_ups = [(board, step) for board, step in hinted(1, rules) if step.turned_up]
    assert len(turn_ups) > 5
    for seed, (board, step) in enumerate(turn_ups):
        other = reshuffled(board, seed)
        other_step = play(other, step.move, rules)[1]
        assert turn_up_chances(other, other_step, rules) == turn_up_chances(board, step, rules)


@each_draw
def test_over_every_card_that_could_be_there_luck_averages_zero_and_evidence_one(rules):
    """The same moves are made on decks that differ only in the last three cards to be turned up."""
    seed = next(seed for seed in range(9) if len(judge_hinted(seed, rules).turn_ups) == 21)
    last = judge_hinted(seed, rules).turn_ups[-3:]
    moves = [step.move for step in steps_of(seed, rules)[: last[0].seq]]
    found = []
    for cards in permutations(turn_up.card for turn_up in last):
        swaps = {turn_up.card: card for turn_up, card in zip(last, cards, strict=True)}
        deck = tuple(swaps.get(card, card) for card in shuffled(seed))
        log = [step for _, step in played(deal(deck), moves, rules)]
        found.append(judge(deck, rules, log).turn_ups[-1])
    assert {turn_up.candidates for turn_up in found} == {3}
    assert fmean(turn_up.luck for turn_up in found) == pytest.approx(0, abs=1e-12)
    assert fmean(turn_up.evidence for turn_up in found) == pytest.approx(1)


def judge_hinted(seed, rules):
    return judge(shuffled(seed), rules, steps_of(seed, rules))


@each_draw
def test_the_first_turn_up_averages_zero_too(rules):
    board, step = next(pair for pair in hinted(2, rules) if pair[1].turned_up)
    moves = [step.move for step in steps_of(2, rules)]
    moves = moves[: moves.index(step.move) + 1]
    found = []
    for card in (card for column in board.tableau for card in column.down):
        swap = {card: step.turned_up, step.turned_up: card}
        deck = tuple(swap.get(each, each) for each in shuffled(2))
        found += judge(deck, rules, [s for _, s in played(deal(deck), moves, rules)]).turn_ups
    assert len({turn_up.luck for turn_up in found}) > 10
    assert fmean(turn_up.luck for turn_up in found) == pytest.approx(0, abs=1e-12)
    assert max(found, key=lambda turn_up: turn_up.luck).rank == 1


@each_draw
def test_a_card_turned_up_again_after_an_undo_earns_nothing(rules):
    deck, line = shuffled(1), steps_of(1, rules)
    undos = [step.inverse for step in reversed(line)]
    once = judge(deck, rules, line)
    assert judge(deck, rules, line + undos + line, line) == once
    assert [line[turn_up.at - 1].turned_up for turn_up in once.on_line] == [
        step.turned_up for step in line if step.turned_up
    ]

    undone = judge(deck, rules, line + undos, [])
    assert (undone.total, undone.on_line) == (once.total, [])


def test_a_card_seen_before_an_undo_is_no_candidate_later():
    rules = Rules()
    for seed in range(50):
        board = deal(shuffled(seed))
        steps = [play(board, move, rules)[1] for move in legal_moves(board, rules)]
        if len(by_card := {step.turned_up: step for step in steps if step.turned_up}) > 1:
            break
    first, second, *_ = by_card.values()
    luck = judge(shuffled(seed), rules, [first, first.inverse, second], [second])
    assert [(one.seq, one.at, one.candidates) for one in luck.turn_ups] == [
        (1, None, 21),
        (3, 1, 20),
    ]


def test_a_pass_limit_has_no_luck():
    with pytest.raises(ValueError, match="pass limit"):
        judge(shuffled(0), Rules(passes=3), [])


@each_draw
def test_the_constants_fit_the_weights_and_the_search(rules):
    boards = [deal(shuffled(seed)) for seed in range(300)]
    opening = fmean(opening_chance(board, rules) for board in boards)
    assert opening == pytest.approx(MEAN_OPENING_CHANCE[rules.draw], abs=0.025)
    verdicts = [decide(board, rules, DEALING_NODES).verdict for board in boards]
    accepted = verdicts.count(Verdict.WINNABLE) / len(boards)
    assert accepted == pytest.approx(WINNABLE_SHARE[rules.draw], abs=0.06)


def test_a_player_who_follows_the_solver_is_caught_and_the_hints_are_not():
    rules, cheat, honest = Rules(), Foresight(), Foresight()
    for seed in range(30):
        board = deal(shuffled(seed))
        if solution := solve(board, rules, DEALING_NODES).solution:
            luck = judge(shuffled(seed), rules, [s for _, s in played(board, solution, rules)])
            cheat = cheat.after(game_evidence(luck.turn_ups, 1, winnable=True))
            honest = honest.after(
                game_evidence(judge_hinted(seed, rules).turn_ups, 1, winnable=True)
            )
    assert honest.odds < 100 < 10_000 < cheat.odds


def test_odds_are_the_highest_that_the_running_evidence_has_been():
    assert Foresight().after(8) == (1, 4, 4)
    assert Foresight().after(8).after(0.6) == (2, pytest.approx(2.5), 4)
    assert math.isfinite(Foresight(9, 1e300, 0).after(1e20).odds)


def test_evidence_favours_the_better_card_and_averages_one():
    chances = sorted(random.Random(0).random() ** power for power in range(1, 9))
    evidences = [card_evidence(chance, chances) for chance in chances]
    assert evidences == sorted(set(evidences))
    assert fmean(evidences) == pytest.approx(1)
    assert game_evidence([], 3, winnable=True) == WINNABLE_SHARE[3]
    assert game_evidence([], 3, winnable=False) == 1
