"""From the search's winning path to the moves that a player makes.

In between stands a *route*: a list of transfers, each a card's bit number and where it goes.
It leaves out the draws and the hops between twins, which follow from it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.rules import Board, Card, Move, Pile, Rules, play
from games.rules.piles import COLUMNS, FOUNDATION_OF, FOUNDATIONS
from games.rules.talon import draws_to
from games.solver.advances import CARD_MOVED, RAISED, UNMOVED, list_advances, settle
from games.solver.cardsets import BIT, CARD, DECK, FIRST_TWINS
from games.solver.compiling import compiled
from games.solver.positions import Layout, Numbers, Position, anchors_of
from games.solver.search import Search

# A transfer is a card's number plus one of these. Twins matter when both could be the host.
CARD_NUMBER = 63
TO_FOUNDATION, TO_FIRST_TWIN, TO_SECOND_TWIN = 0, 64, 128


def route_of(search: Search) -> list[int]:
    """The transfers along the winning path of `search`."""
    route, path = [], search.winning_path()
    for before, after in pairwise(path):
        card, unmoved, raised = _advance_between(search.layout, before, after, search.advances)
        support = (before.unmoved | before.raised) & ~(unmoved | raised | card)
        route += _numbers(raised & ~before.raised & ~card)
        route += [at + TO_FIRST_TWIN for at in reversed(_numbers(support))]
        route.append(card.bit_length() - 1 + (TO_FOUNDATION if card & raised else TO_FIRST_TWIN))
        route += _numbers(after.raised & ~raised)
    return route + _numbers(DECK & ~path[-1].raised)


def moves_of(route: Sequence[int], board: Board, rules: Rules) -> tuple[Move, ...]:
    """Play `route` by the rules. Raises if it is not a legal win, which would be a bug here."""
    moves = []
    for transfer in route:
        for move in _moves_for(transfer, board, rules):
            board, _ = play(board, move, rules)
            moves.append(move)
    if not board.is_won:
        raise RuntimeError(f"The solver's line does not win: it ends at {board.to_text()}")
    return tuple(moves)


def _numbers(cards: int) -> list[int]:
    numbers = []
    while cards:
        numbers.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return numbers


@compiled
def _advance_between(
    layout: Layout, before: Position, after: Position, advances: Numbers
) -> tuple[int, int, int]:
    """The card that was moved, and the unmoved and raised cards before the position settled."""
    anchors = anchors_of(layout, before.unmoved)
    for row in range(list_advances(layout, before, anchors, advances)):
        if settle(layout, anchors, advances, row) == after:
            break
    return advances[row, CARD_MOVED], advances[row, UNMOVED], advances[row, RAISED]


def _moves_for(transfer: int, board: Board, rules: Rules) -> Iterator[Move]:
    card = CARD[1 << (transfer & CARD_NUMBER)]
    goes_up = transfer < TO_FIRST_TWIN
    source = next((pile for pile in COLUMNS + FOUNDATIONS if card in board.face_up(pile)), None)
    if source is None:
        source = Pile.WASTE
        yield from draws_to(board, card, rules)
    elif goes_up and (run := board.face_up(source))[-1] != card:
        guest = run[run.index(card) + 1]
        yield Move(source, guest, _column_for(guest, board, TO_FIRST_TWIN))
    target = FOUNDATION_OF[card.suit] if goes_up else _column_for(card, board, transfer)
    yield Move(source, card, target)


def _column_for(card: Card, board: Board, transfer: int) -> Pile:
    preferred = DECK & ~FIRST_TWINS if transfer & TO_SECOND_TWIN else FIRST_TWINS
    tops = {pile: up[-1] for pile, (_, up) in zip(COLUMNS, board.tableau, strict=True) if up}
    hosts = [pile for pile, top in tops.items() if card.fits_on(top)]
    if not hosts:
        return next((pile for pile in COLUMNS if pile not in tops), Pile.T1)
    return max(hosts, key=lambda pile: BIT[tops[pile]] & preferred)
