"""`stuck` against a search that knows nothing but single legal moves."""

import random
from collections import Counter, deque
from dataclasses import replace

import pytest

from games.rules import ALL_CARDS, DRAWS, Board, Column, Rules, legal_moves, play
from games.rules.hints import advise
from tests.games.rules.hints.following import carry_out, follow, is_progress


def is_stuck(start, rules, most_boards):
    """The truth, or None if there are too many boards to try."""
    seen, queue = set(), deque([start])
    while queue:
        board = queue.popleft()
        for move in legal_moves(board, rules):
            later, _ = play(board, move, rules)
            if is_progress(start, later):
                return False
            key = (later.stock, later.waste, later.turn_overs, frozenset(later.tableau))
            if key not in seen:
                seen.add(key)
                queue.append(later)
        if len(seen) > most_boards:
            return None
    return True


def small_board(seed):
    """Low foundations, short runs and a short talon. Every other card is face down."""
    chance = random.Random(seed)
    heights = tuple(chance.randint(0, 6) for _ in range(4))
    cards = [card for at, card in enumerate(ALL_CARDS) if card.rank > heights[at // 13]]
    cards.sort(key=lambda card: chance.random() * (3 if 8 < card.rank < 13 else 1), reverse=True)
    runs = [[cards.pop()] for _ in range(chance.choice((6, 7, 7)))]
    for run in runs * 2:
        upper = next((card for card in cards if card.fits_on(run[-1])), None)
        if upper and chance.random() < 0.4:
            cards.remove(upper)
            run.append(upper)
    stock, waste = (tuple(cards.pop() for _ in range(chance.randint(0, 3))) for _ in range(2))
    covering = chance.randint(1, 3)
    columns = [Column(tuple(cards[at::covering]), tuple(runs[at])) for at in range(covering)]
    columns += [Column((), tuple(run)) for run in [*runs, []][covering:7]]
    return Board(stock, waste, heights, tuple(columns))


def compare(rules, seeds, most_boards):
    """Count the verdicts on the boards where no single move makes progress."""
    verdicts = Counter()
    for board in map(small_board, seeds):
        board = replace(board, turn_overs=1) if rules.passes else board  # so the stock is known
        if is_stuck(board, rules, most_boards=0) is False:
            continue
        advice = advise(board, rules)
        truth = is_stuck(board, rules, most_boards)
        verdicts[truth] += 1
        assert truth in (advice.stuck, None), board.to_text()
        if rules.passes:
            assert advice.stuck or any(
                is_progress(board, later) for later, _ in follow(board, rules)
            )
        else:
            assert advice.stuck or is_progress(board, carry_out(board, advice.plan, rules))
    return verdicts


@pytest.mark.parametrize("draw", DRAWS)
def test_stuck_agrees_with_an_exhaustive_search(draw):
    verdicts = compare(Rules(draw), range(draw * 1500, (draw + 1) * 1500), most_boards=300)
    assert min(verdicts[True], verdicts[False]) >= 30


@pytest.mark.parametrize("passes", [2, 3])
@pytest.mark.parametrize("draw", DRAWS)
def test_under_a_limit_hints_make_progress_unless_an_exhaustive_search_finds_none(draw, passes):
    seeds = range(draw * passes * 700, (draw * passes + 1) * 700)
    verdicts = compare(Rules(draw, passes), seeds, most_boards=200)
    assert min(verdicts[True], verdicts[False]) >= 15
