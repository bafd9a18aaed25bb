"""Scores. A score is not part of the board, so two lines to one position give equal boards."""

from collections.abc import Iterable

from games.rules.board import Board, Rules, Scoring
from games.rules.moves import Step
from games.rules.piles import FOUNDATION_NUMBER, Pile

_VEGAS_STAKE = 52
_FREE_TURN_OVERS = 3  # in standard scoring with draw three
_BONUS, _BONUS_FROM_SECONDS = 700_000, 30


def opening_score(rules: Rules) -> int:
    """The score of an untouched deal. An unscored game stays at 0."""
    return -_VEGAS_STAKE if rules.scoring is Scoring.VEGAS else 0


def points(board: Board, step: Step, rules: Rules, score: int) -> int:
    """What `step`, made from `board` at `score`, adds to that score.

    A standard score never falls below 0, so a penalty depends on `score`. To undo the step,
    subtract the same number.
    """
    return _points(step, rules, score, board.turn_overs)


def scores(steps: Iterable[Step], rules: Rules) -> list[int]:
    """The score at the deal and after each of `steps`, which are a line of play from the deal."""
    line, turn_overs = [opening_score(rules)], 0
    for step in steps:
        line.append(line[-1] + _points(step, rules, line[-1], turn_overs))
        turn_overs += step.target is Pile.STOCK
    return line


def winning_score(score: int, seconds: int, rules: Rules) -> int:
    """The final score of a game whose last step left `score`, after `seconds` whole seconds."""
    if rules.scoring is not Scoring.STANDARD:
        return score
    bonus = _BONUS // seconds if seconds >= _BONUS_FROM_SECONDS else 0
    return max(0, score - 2 * (seconds // 10)) + bonus


def _points(step: Step, rules: Rules, score: int, turn_overs: int) -> int:
    if rules.scoring is Scoring.STANDARD:
        return max(_standard_points(step, rules.draw, turn_overs), -score)
    if rules.scoring is Scoring.VEGAS:
        return 5 * ((step.target in FOUNDATION_NUMBER) - (step.source in FOUNDATION_NUMBER))
    return 0


def _standard_points(step: Step, draw: int, turn_overs: int) -> int:
    if step.target is Pile.STOCK:
        if draw == 1:
            return -100
        return 0 if turn_overs < _FREE_TURN_OVERS else -20
    if step.source in FOUNDATION_NUMBER:
        return -15
    for_turning_up = 5 if step.turned_up else 0
    if step.target in FOUNDATION_NUMBER:
        return 10 + for_turning_up
    return 5 if step.source is Pile.WASTE else for_turning_up
