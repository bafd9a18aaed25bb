"""Turning an outline into real moves, each with its reason."""

from collections.abc import Iterable, Iterator

from games.rules.bitboards import BIT, CARD
from games.rules.board import Board, Rules
from games.rules.cards import KING, SUIT_NUMBER, Card
from games.rules.collect import is_safe
from games.rules.hints.advice import Hint, HintReason, Plan
from games.rules.hints.search import DRAWING, Outline
from games.rules.hints.state import card_of
from games.rules.moves import DRAW, TURN_OVER, Move
from games.rules.piles import COLUMN_NUMBER, COLUMNS, FOUNDATION_NUMBER, FOUNDATION_OF, Pile
from games.rules.playing import play

LONGEST_PLAN = 99


def plan_for(board: Board, outline: Outline, rules: Rules) -> Plan:
    """The plan that carries `outline` out."""
    if outline == DRAWING:
        return collecting_plan([DRAW if board.stock else TURN_OVER])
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
                move = _move_towards(board, card, goes_up=bit != BIT[card])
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


def collecting_plan(moves: Iterable[Move]) -> Plan:
    """The plan for moves that only draw and go to the foundations."""
    return _cut_to_limit(
        [Hint(move, _STOCK_REASONS.get(move, HintReason.TO_FOUNDATION)) for move in moves]
    )


_STOCK_REASONS = {DRAW: HintReason.DRAW, TURN_OVER: HintReason.TURN_OVER}


def _cut_to_limit(hints: list[Hint]) -> Plan:
    """Cut a long plan just after a card leaves the talon. That is progress, so hints never loop."""
    if len(hints) > LONGEST_PLAN:
        hints = hints[:LONGEST_PLAN]
        while hints and not (hints[-1].move.source is Pile.WASTE and hints[-1].move.card):
            hints.pop()
    return tuple(hints)


def _move_towards(board: Board, card: Card, goes_up: bool) -> Move:
    """The move of `card` itself, or the draw or the hop that must come before it."""
    foundation = FOUNDATION_OF[card.suit]
    source = foundation
    if card in board.stock or card in board.waste[:-1]:
        return DRAW if board.stock else TURN_OVER
    if card in board.waste:
        source = Pile.WASTE
    for pile, (_, up) in zip(COLUMNS, board.tableau, strict=True):
        if card in up:
            source = pile
            if goes_up and card != up[-1]:
                card, goes_up = up[up.index(card) + 1], False
    return Move(source, card, foundation if goes_up else max(_hosts(board, card))[-1])


def _hosts(board: Board, card: Card) -> Iterator[tuple[int, int, Pile]]:
    """The columns that take `card`, with a key that prefers the host that will go up later."""
    for at, (_, up) in enumerate(board.tableau):
        if up and card.fits_on(up[-1]):
            yield -board.foundations[SUIT_NUMBER[up[-1].suit]], -at, COLUMNS[at]
        elif not up and card.rank == KING:
            yield 0, -at, COLUMNS[at]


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
