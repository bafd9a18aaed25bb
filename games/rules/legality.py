"""Which moves a board allows, which one a gesture means, and which cards drawing can reach."""

from collections.abc import Callable, Iterator

from games.rules.board import Board, Rules, turn_overs_left
from games.rules.cards import KING, SUIT_NUMBER, Card
from games.rules.errors import IllegalMoveError, Refusal
from games.rules.moves import DRAW, TURN_OVER, Gesture, Move
from games.rules.piles import (
    COLUMN_NUMBER,
    COLUMNS,
    FOUNDATION_NUMBER,
    FOUNDATION_OF,
    FOUNDATIONS,
    Pile,
)


def legal_moves(board: Board, rules: Rules) -> list[Move]:
    """Every move that `play` accepts; none once the game is won.

    The waste's come first, then the columns', the foundations' and the stock's.
    A card's moves are listed in the order in which a tap tries them: its foundation, then the
    columns from the left.
    """
    if board.is_won:
        return []
    hosts = _hosts(board)
    moves = []
    for source, card, is_top in _movable(board):
        if is_top and board.is_next(card):
            moves.append(Move(source, card, FOUNDATION_OF[card.suit]))
        moves += [Move(source, card, pile) for pile in hosts.get((card.rank, card.is_red), ())]
    if board.stock:
        moves.append(DRAW)
    elif board.waste and turn_overs_left(board, rules) != 0:
        moves.append(TURN_OVER)
    return moves


def resolve(board: Board, gesture: Gesture | Move, rules: Rules) -> Move:
    """The legal move that `gesture` means, or `IllegalMoveError`.

    Every hidden card is refused alike, so a refusal tells nothing about where it lies.
    """
    source, card, target = gesture.source, gesture.card, gesture.target
    if card is not None:
        found = _pile_of(board, card)
        if source is not None and _actual_pile(source, card) is not found:
            raise IllegalMoveError(Refusal.WRONG_PILE)
        source = found
    elif source is None or source is Pile.STOCK or (source, target) == (Pile.WASTE, Pile.STOCK):
        return _stock_move(board, source, target, rules)
    else:
        card = _card_meant(board, source, target)

    if target is None:
        return _tap(board, source, card, rules)
    move = Move(source, card, _actual_pile(target, card))
    if refusal := _refusal(board, source, card, move.target):
        raise IllegalMoveError(refusal)
    return move


def move_towards(board: Board, card: Card, goes_up: bool, prefer: Callable[[Card], int]) -> Move:
    """The move of `card` to its foundation or a column, or the draw or hop that must come first.

    Of two cards that could hold it, the one that `prefer` rates higher is taken, or else the left.
    """
    if card in board.stock or card in board.waste[:-1]:
        return DRAW if board.stock else TURN_OVER
    source = Pile.WASTE if card in board.waste else FOUNDATION_OF[card.suit]
    for pile, (_, up) in zip(COLUMNS, board.tableau, strict=True):
        if card in up:
            source = pile
            if goes_up and card != up[-1]:
                card, goes_up = up[up.index(card) + 1], False
    if goes_up:
        return Move(source, card, FOUNDATION_OF[card.suit])
    columns = _hosts(board)[card.rank, card.is_red]
    target = max(columns, key=lambda pile: [prefer(top) for top in board.face_up(pile)[-1:]])
    return Move(source, card, target)


def _hosts(board: Board) -> dict[tuple[int, bool], list[Pile]]:
    """For a rank and a colour, the columns that take such a card."""
    hosts: dict[tuple[int, bool], list[Pile]] = {}
    for pile, (_, up) in zip(COLUMNS, board.tableau, strict=True):
        wanted = [(up[-1].rank - 1, not up[-1].is_red)] if up else [(KING, True), (KING, False)]
        for kind in wanted:
            hosts.setdefault(kind, []).append(pile)
    return hosts


def _movable(board: Board) -> Iterator[tuple[Pile, Card, bool]]:
    """Each card that can be picked up, with its pile and whether it is the top one."""
    if board.waste:
        yield Pile.WASTE, board.waste[-1], True
    for pile, (_, up) in zip(COLUMNS, board.tableau, strict=True):
        for card in up:
            yield pile, card, card == up[-1]
    for pile in FOUNDATIONS:
        for card in board.face_up(pile)[-1:]:
            yield pile, card, True


def _actual_pile(pile: Pile, card: Card) -> Pile:
    return FOUNDATION_OF[card.suit] if pile is Pile.OWN_FOUNDATION else pile


def _pile_of(board: Board, card: Card) -> Pile:
    for pile, movable, _ in _movable(board):
        if movable == card:
            return pile
    raise IllegalMoveError(Refusal.CARD_UNAVAILABLE)


def _stock_move(board: Board, source: Pile | None, target: Pile | None, rules: Rules) -> Move:
    if target is None:
        move = DRAW if board.stock else TURN_OVER
    elif (source, None, target) in (DRAW, TURN_OVER):
        move = DRAW if target is Pile.WASTE else TURN_OVER
    else:
        raise IllegalMoveError(Refusal.WRONG_PILE)
    if not (board.stock if move is DRAW else board.waste):
        raise IllegalMoveError(Refusal.EMPTY_PILE)
    if move is TURN_OVER and board.stock:
        raise IllegalMoveError(Refusal.WRONG_PILE)
    if move is TURN_OVER and turn_overs_left(board, rules) == 0:
        raise IllegalMoveError(Refusal.NO_PASSES_LEFT)
    return move


def _card_meant(board: Board, source: Pile, target: Pile | None) -> Card:
    """Between columns, the card of the rank that `target` needs; otherwise the top one."""
    cards = board.face_up(source)
    if not cards:
        raise IllegalMoveError(Refusal.EMPTY_PILE)
    if source in COLUMN_NUMBER and target is not None and target in COLUMN_NUMBER:
        host = board.face_up(target)
        rank = host[-1].rank - 1 if host else KING
        return next((card for card in cards if card.rank == rank), cards[-1])
    return cards[-1]


def _tap(board: Board, source: Pile, card: Card, rules: Rules) -> Move:
    # Moving such a king to an empty column would change nothing.
    is_bottom_king = (
        card.rank == KING
        and source in COLUMN_NUMBER
        and not board.tableau[COLUMN_NUMBER[source]].down
    )
    if source not in FOUNDATION_NUMBER:
        for move in legal_moves(board, rules):
            if move.card == card and not (is_bottom_king and move.target in COLUMN_NUMBER):
                return move
    raise IllegalMoveError(Refusal.NO_PLACE)


def _refusal(board: Board, source: Pile, card: Card, target: Pile) -> Refusal | None:
    if target is source or target in (Pile.STOCK, Pile.WASTE) or board.is_won:
        return Refusal.WRONG_PILE
    if target in FOUNDATION_NUMBER:
        if card != board.face_up(source)[-1]:
            return Refusal.ONE_CARD_ONLY
        if target is not FOUNDATION_OF[card.suit]:
            return Refusal.WRONG_SUIT
        if board.is_next(card):
            return None
        is_started = board.foundations[SUIT_NUMBER[card.suit]] > 0
        return Refusal.WRONG_RANK if is_started else Refusal.ACE_FIRST
    host = board.face_up(target)
    if not host:
        return None if card.rank == KING else Refusal.KING_ONLY
    if card.rank + 1 != host[-1].rank:
        return Refusal.WRONG_RANK
    return None if card.fits_on(host[-1]) else Refusal.WRONG_COLOUR


def reachable(size: int, waste: int, rules: Rules, turn_overs: int = 0) -> dict[int, int]:
    """The waste sizes that drawing alone reaches, nearest first, each with the taps it takes.

    At waste size `n` the top card is number `n` of the talon, counted from one.
    `turn_overs` have been made so far. No card needs more than one further turn-over.
    """
    is_last_pass = rules.passes is not None and turn_overs + 1 >= rules.passes
    taps: dict[int, int] = {}
    while waste not in taps:
        taps[waste] = len(taps)
        if waste == size and is_last_pass:
            break
        waste = 0 if waste == size else min(waste + rules.draw, size)
    taps.pop(0, None)
    return taps


def draws_left(size: int, waste: int, rules: Rules) -> int:
    """The draws that end this pass. A card that needs more taps than this needs a turn-over."""
    return -((waste - size) // rules.draw)


def draws_to(board: Board, card: Card, rules: Rules) -> list[Move]:
    """The draws and turn-overs that bring `card` to the top of the waste.

    Raises `LookupError` or `ValueError` if drawing never does, within the pass limit.
    """
    talon, waste = board.talon, len(board.waste)
    taps = reachable(len(talon), waste, rules, board.turn_overs)[talon.index(card) + 1]
    turn_over_at = draws_left(len(talon), waste, rules)
    return [TURN_OVER if tap == turn_over_at else DRAW for tap in range(taps)]
