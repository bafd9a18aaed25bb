"""Advice for a board: find the useful outlines, have one chosen, and turn it into moves."""

from collections.abc import Callable, Sequence
from functools import partial

from games.rules.bitboards import BIT, members, safe
from games.rules.board import Board, Rules
from games.rules.collect import finishing_moves, is_safe
from games.rules.hints.advice import Advice
from games.rules.hints.limits import find_limited_outlines
from games.rules.hints.plans import collecting_plan, plan_for
from games.rules.hints.search import DRAWING, Outline, find_outlines, talon_cards
from games.rules.hints.state import GOES_UP, View, card_of, plays, view_of
from games.rules.moves import Move
from games.rules.piles import FOUNDATION_OF, Pile

Choice = Callable[[View, Sequence[Outline]], Outline]
"""Picks one of two or more outlines. They are sorted with the simplest first.

With no pass limit each ends in a turn-up. With one, they may also end by taking the waste's card
or by raising a card, and the empty outline stands for a draw.
"""


def plain_choice(view: View, routes: Sequence[Outline]) -> Outline:
    """The fewest plays, then the column with the most face-down cards, then the nearest draw.

    Under a pass limit a turn-up comes before any other play, and any play before a draw.
    """
    return routes[0]


def advise(board: Board, rules: Rules, choose: Choice = plain_choice) -> Advice:
    """What to do next, from what the player can see or has been shown.

    With no pass limit that includes the order of the stock, which anyone can learn by drawing.
    The default choice is the weaker player: pass `games.solver.choosing.choose` for the strong one.

    A plan has under 100 moves, and ends with a card turned up, with more cards on the foundations
    or with fewer in the talon; under a pass limit it may also be a single draw. So playing each
    plan to its end before asking again always comes to a win or to an empty plan.

    Asking afresh after every move works too, since a draw or a split run does not change what
    is aimed at. It is not promised never to loop: a card that was brought down from a foundation
    may be sent back when a search runs out of budget, or when `choose` changes its mind.
    """
    if board.is_won:
        return Advice((), won=True)
    if moves := finishing_moves(board, rules):
        return Advice(collecting_plan(moves))
    if rules.draw == 1 and board.waste and is_safe(board, top := board.waste[-1]):
        return Advice(collecting_plan([Move(Pile.WASTE, top, FOUNDATION_OF[top.suit])]))

    view = view_of(board, rules)
    foundation, up, *_ = view.state
    if rising := plays(view.state, view.draw) & (up & safe(foundation)) << GOES_UP:
        return Advice(plan_for(board, (next(members(rising)),), rules))
    outlines, stuck = find_limited_outlines(view) if rules.passes else find_outlines(view)
    if not outlines:
        return Advice((), stuck)
    if len(outlines) == 1:
        return Advice(plan_for(board, outlines[0], rules))
    ahead = [BIT[card] for card in (*board.waste[-1:], *board.stock[::-1], *board.waste[:-1])]
    outlines.sort(key=partial(_simplicity, view, ahead))
    return Advice(plan_for(board, choose(view, outlines), rules))


def _simplicity(view: View, ahead: list[int], outline: Outline) -> tuple[int, ...]:
    """A key for sorting. `ahead` is the talon, starting at the waste's top card."""
    if outline == DRAWING:
        return (2,)
    depth = view.buried.get(card_of(outline[-1]), 0)
    distances = [ahead.index(card) for card in talon_cards(view, outline)]
    return not depth, len(outline), -depth, *distances
