"""Advice for a board: find the useful outlines, have one chosen, and turn it into moves."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from games.rules.bitboards import BIT, CARD, members, safe
from games.rules.board import Board, Rules
from games.rules.cards import KING, SUIT_NUMBER, Card
from games.rules.collect import finishing_moves, is_safe
from games.rules.hints.advice import Advice, Hint, HintReason, Plan
from games.rules.hints.search import DRAWING, Outline, find_outlines
from games.rules.hints.state import GOES_UP, View, card_of, plays, view_of
from games.rules.legality import move_towards
from games.rules.moves import DRAW, TURN_OVER, Move
from games.rules.piles import COLUMN_NUMBER, FOUNDATION_NUMBER, FOUNDATION_OF, Pile
from games.rules.playing import play

Choice = Callable[[View, Sequence[Outline]], Outline]
"""Picks one of two or more outlines. They are sorted with the simplest first.

With no pass limit each ends in a turn-up. With one, they may also end by taking the waste's card
or by raising a card, and the empty outline stands for a draw.
"""

LONGEST_PLAN = 99
_STOCK_REASONS = {DRAW: HintReason.DRAW, TURN_OVER: HintReason.TURN_OVER}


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
        return Advice(_collecting_plan(moves))
    if rules.draw == 1 and board.waste and is_safe(board, top := board.waste[-1]):
        return Advice(_collecting_plan([Move(Pile.WASTE, top, FOUNDATION_OF[top.suit])]))

    view = view_of(board, rules)
    foundation, up, *_ = view.state
    if rising := plays(view.state, view.draw) & (up & safe(foundation)) << GOES_UP:
        return Advice(_plan_for(board, (next(members(rising)),), rules))
    outlines, stuck = find_outlines(view)
    if not outlines:
        return Advice((), stuck)
    if len(outlines) == 1:
        return Advice(_plan_for(board, outlines[0], rules))
    ahead = [BIT[card] for card in (*board.waste[-1:], *board.stock[::-1], *board.waste[:-1])]
    outlines.sort(key=partial(_simplicity, view, ahead))
    return Advice(_plan_for(board, choose(view, outlines), rules))


def _simplicity(view: View, ahead: list[int], outline: Outline) -> tuple[int, ...]:
    """A sort key, simplest first. `ahead` is the talon, starting at the waste's top card."""
    if outline == DRAWING:
        return (2,)
    depth = view.buried.get(card_of(outline[-1]), 0)
    cards = dict.fromkeys(map(card_of, outline))
    distances = [ahead.index(card) for card in cards if card in view.state.talon]
    return not depth, len(outline), -depth, *distances


def _plan_for(board: Board, outline: Outline, rules: Rules) -> Plan:
    """The plan that carries `outline` out."""
    if outline == DRAWING:
        return _collecting_plan([DRAW if board.stock else TURN_OVER])
    # A safe card that a draw shows goes up at once, unless the outline may count on its suit.
    cards = {CARD[card_of(bit)] for bit in outline}
    brings_down = any(card in board.face_up(FOUNDATION_OF[card.suit]) for card in cards)
    collects = rules.draw == 1 and not brings_down

    hints = []
    for bit in outline:
        card = CARD[card_of(bit)]
        while True:
            top = board.waste[-1] if board.waste else None
            if collects and top and top not in cards and is_safe(board, top):
                move = Move(Pile.WASTE, top, FOUNDATION_OF[top.suit])
            else:
                move = move_towards(board, card, bit != BIT[card], partial(_lateness, board))
            hints.append(Hint(move, _reason(board, move)))
            board, _ = play(board, move, rules)
            if move.card == card:
                break
    return _cut_to_limit(hints)


def explained(board: Board, moves: Iterable[Move], rules: Rules) -> Plan:
    """The plan that makes these legal moves, however many they are."""
    hints = []
    for move in moves:
        hints.append(Hint(move, _reason(board, move)))
        board, _ = play(board, move, rules)
    return tuple(hints)


def _collecting_plan(moves: Iterable[Move]) -> Plan:
    """The plan for moves that only draw and go to the foundations."""
    return _cut_to_limit(
        [Hint(move, _STOCK_REASONS.get(move, HintReason.TO_FOUNDATION)) for move in moves]
    )


def _cut_to_limit(hints: list[Hint]) -> Plan:
    """Cut a long plan just after a card leaves the talon. That is progress, so hints never loop."""
    if len(hints) > LONGEST_PLAN:
        hints = hints[:LONGEST_PLAN]
        while hints and not (hints[-1].move.source is Pile.WASTE and hints[-1].move.card):
            hints.pop()
    return tuple(hints)


def _lateness(board: Board, host: Card) -> int:
    """Higher for the host that will go up later, which is the better one to cover."""
    return -board.foundations[SUIT_NUMBER[host.suit]]


def _reason(board: Board, move: Move) -> HintReason:
    source, card, target = move
    if card is None:
        return _STOCK_REASONS[move]
    if target in FOUNDATION_NUMBER:
        return HintReason.TO_FOUNDATION
    if source in FOUNDATION_NUMBER:
        return HintReason.BRING_DOWN
    if card.rank == KING:
        return HintReason.MOVE_KING
    if source is Pile.WASTE:
        return HintReason.PLAY_WASTE
    down, up = board.tableau[COLUMN_NUMBER[source]]
    if card != up[0]:
        return HintReason.SPLIT_RUN
    return HintReason.TURN_UP if down else HintReason.EMPTY_COLUMN
