"""Advice for a board: find the useful outlines, have one chosen, and spell it out."""

from collections.abc import Callable, Sequence

from games.rules.bitboards import BIT
from games.rules.board import Board, Rules
from games.rules.collect import finishing_moves, is_safe
from games.rules.hints.advice import Advice
from games.rules.hints.plans import collecting_plan, spell
from games.rules.hints.search import Outline, find_outlines, talon_cards
from games.rules.hints.state import View, card_of, view_of
from games.rules.moves import Move
from games.rules.piles import FOUNDATION_OF, Pile

Choice = Callable[[View, Sequence[Outline]], Outline]
"""Picks one of two or more outlines to a turn-up. They come with the plainest first."""


def plain_choice(view: View, routes: Sequence[Outline]) -> Outline:
    """The fewest plays, then the column with the most face-down cards, then the nearest draw."""
    return routes[0]


def advise(board: Board, rules: Rules, choose: Choice = plain_choice) -> Advice:
    """What to do next, from what the player can see and from the order of the stock.

    A plan has under 100 moves, and ends with a card turned up, with more cards on the
    foundations or, where it had to be cut short, with fewer in the talon. So playing each plan
    to its end before asking again always comes to a win or to an empty plan.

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
    outlines, stuck = find_outlines(view)
    if not outlines:
        return Advice((), stuck)
    if len(outlines) == 1:
        return Advice(spell(board, outlines[0], rules))

    ahead = [BIT[card] for card in (*board.waste[-1:], *board.stock[::-1], *board.waste[:-1])]

    def plainness(outline: Outline) -> tuple[int, int, list[int]]:
        distances = [ahead.index(card) for card in talon_cards(view, outline)]
        return len(outline), -view.buried[card_of(outline[-1])], distances

    return Advice(spell(board, choose(view, sorted(outlines, key=plainness)), rules))
