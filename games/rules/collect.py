"""Auto-collect: finishing a game that is decided, and sending up cards that nothing needs."""

from collections.abc import Callable

from games.rules.board import Board, Rules, is_stock_secret
from games.rules.cards import RED, SUIT_NUMBER, SUITS, Card, Cards
from games.rules.legality import draws_left, draws_to, reachable
from games.rules.moves import Move
from games.rules.piles import COLUMNS, FOUNDATION_OF, Pile
from games.rules.playing import play, play_line


def can_finish(board: Board, rules: Rules) -> bool:
    """Whether no column has a face-down card, and foundation moves and draws alone win.

    Under a pass limit the answer is no until every card has been shown, or it would tell the
    order of the stock.
    """
    if not _are_all_cards_known(board, rules):
        return False
    return (rules.draw == 1 and rules.passes is None) or _talon_order(board, rules) is not None


def finishing_moves(board: Board, rules: Rules) -> list[Move] | None:
    """The foundation moves and draws that win, or None exactly when `can_finish` is false."""
    order = _talon_order(board, rules) if _are_all_cards_known(board, rules) else None
    if order is None:
        return None
    board, moves = _raise_tops(board, rules, COLUMNS, Board.is_next)
    for card in order:
        plan = [*draws_to(board, card, rules), Move(Pile.WASTE, card, FOUNDATION_OF[card.suit])]
        board, _ = play_line(board, plan, rules)
        board, raised = _raise_tops(board, rules, COLUMNS, Board.is_next)
        moves += plan + raised
    return moves


def is_safe(board: Board, card: Card) -> bool:
    """Whether `card` can go to its foundation without ever turning a win into a loss.

    Blake and Gent's test for games where cards may come back down: the other colour's
    foundations are at most two ranks behind the card, and its own colour's at most three.
    """
    return board.is_next(card) and all(
        height >= card.rank - (3 if (suit in RED) == card.is_red else 2)
        for suit, height in zip(SUITS, board.foundations, strict=True)
    )


def safe_moves(board: Board, rules: Rules) -> list[Move]:
    """Moves that send up safe top cards until none is left."""
    # With draw three, taking a card from the waste changes which others can be reached.
    piles = (*COLUMNS, Pile.WASTE) if rules.draw == 1 else COLUMNS
    return _raise_tops(board, rules, piles, is_safe)[1]


def _are_all_cards_known(board: Board, rules: Rules) -> bool:
    """False for a game that is already won. A single unseen card can be deduced."""
    if board.face_down or board.is_won:
        return False
    return len(board.stock) == 1 or not is_stock_secret(board, rules)


def _raise_tops(
    board: Board, rules: Rules, piles: tuple[Pile, ...], goes_up: Callable[[Board, Card], bool]
) -> tuple[Board, list[Move]]:
    """Send up the top cards of `piles` that `goes_up` picks, lowest rank first."""
    moves: list[Move] = []
    while True:
        tops = [(card, pile) for pile in piles for card in board.face_up(pile)[-1:]]
        ready = [(card, pile) for card, pile in tops if goes_up(board, card)]
        if not ready:
            return board, moves
        card, pile = min(ready)
        moves.append(Move(pile, card, FOUNDATION_OF[card.suit]))
        board, _ = play(board, moves[-1], rules)


def _talon_order(board: Board, rules: Rules) -> Cards | None:
    """An order in which the talon's cards can all go up, preferring the nearest card.

    Raising a column's card never hurts, but with draw three each card taken from the talon
    changes which others can be reached, so that order needs a search. The talon's cards go up by
    rank within their suits, which leaves at most 7**4 sets of them to visit.
    """
    dead_ends: dict[tuple[Cards, int], int] = {}  # each with the earliest pass that failed

    def search(
        heights: list[int], columns: list[Cards], talon: Cards, waste: int, turn_overs: int
    ) -> Cards | None:
        if not talon:
            return ()
        if dead_ends.get((talon, waste), turn_overs + 1) <= turn_overs:
            return None
        _raise_columns(heights, columns)
        for number, taps in reachable(len(talon), waste, rules, turn_overs).items():
            card = talon[number - 1]
            if heights[SUIT_NUMBER[card.suit]] + 1 == card.rank:
                raised = heights.copy()
                raised[SUIT_NUMBER[card.suit]] += 1
                left = talon[: number - 1] + talon[number:]
                costs_a_pass = bool(rules.passes) and taps > draws_left(len(talon), waste, rules)
                rest = search(raised, columns.copy(), left, number - 1, turn_overs + costs_a_pass)
                if rest is not None:
                    return (card, *rest)
                if rules.draw == 1:
                    break  # every card stays within reach, so skipping one cannot help
        dead_ends[talon, waste] = turn_overs
        return None

    columns = [column.up for column in board.tableau]
    return search(list(board.foundations), columns, board.talon, len(board.waste), board.turn_overs)


def _raise_columns(heights: list[int], columns: list[Cards]) -> None:
    """Raise every column card that can go up, in place."""
    moved = True
    while moved:
        moved = False
        for at, cards in enumerate(columns):
            if cards and heights[SUIT_NUMBER[cards[-1].suit]] + 1 == cards[-1].rank:
                heights[SUIT_NUMBER[cards[-1].suit]] += 1
                columns[at] = cards[:-1]
                moved = True
