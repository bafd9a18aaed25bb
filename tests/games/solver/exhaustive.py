"""A search by single moves with no pruning, and late positions that are small enough for it.

It shares no code with the solver or the rules. A card is `4 * (rank - 1) + suit`, suits as CDHS.
"""

import math
import random

from games.rules import ALL_CARDS, Board, Column
from games.rules.cards import SUIT_NUMBER

IS_RED = (False, True, True, False)
FITS = [
    [card // 4 + 1 == host // 4 and IS_RED[card % 4] != IS_RED[host % 4] for host in range(52)]
    for card in range(52)
]


def can_be_won(board, rules, most_boards):
    """The truth, or None if there are too many boards to try."""
    columns = tuple(sorted((_numbers(down), _numbers(up)) for down, up in board.tableau))
    turn_overs = rules.passes - 1 - board.turn_overs if rules.passes else math.inf
    stack = [(turn_overs, _numbers(board.talon), len(board.waste), board.foundations, columns)]
    seen = set(stack)
    while stack:
        if len(seen) > most_boards:
            return None
        for later in _followers(*stack.pop(), rules.draw):
            if sum(later[3]) == 52:
                return True
            if later not in seen:
                seen.add(later)
                stack.append(later)
    return False


def _numbers(cards):
    return tuple(4 * (card.rank - 1) + SUIT_NUMBER[card.suit] for card in cards)


def _followers(turn_overs, talon, waste, heights, columns, draw):
    """The board after each legal move. Those that raise a card come last, to be tried first."""
    if waste < len(talon):
        yield turn_overs, talon, min(waste + draw, len(talon)), heights, columns
    elif turn_overs:
        yield turn_overs - 1, talon, 0, heights, columns
    # What can be picked up, and the board without it.
    lifts = [
        ((4 * (height - 1) + suit,), talon, waste, _with(heights, suit, height - 1), columns)
        for suit, height in enumerate(heights)
        if height
    ]
    if waste:
        rest = talon[: waste - 1] + talon[waste:]
        lifts.append((talon[waste - 1 : waste], rest, waste - 1, heights, columns))
    for at, (down, up) in enumerate(columns):
        for cut in range(len(up)):
            left = (down, up[:cut]) if cut else (down[:-1], down[-1:])
            lifts.append((up[cut:], talon, waste, heights, _with(columns, at, left)))
    for run, *board, left in lifts:
        for at, (down, up) in enumerate(columns):
            if left[at] is columns[at] and (FITS[run[0]][up[-1]] if up else run[0] >= 48):
                yield turn_overs, *board, tuple(sorted(_with(left, at, (down, up + run))))
    for run, rest, drawn, held, left in lifts:
        rank, suit = divmod(run[0], 4)
        if len(run) == 1 and heights[suit] == rank:
            yield turn_overs, rest, drawn, _with(held, suit, rank + 1), tuple(sorted(left))


def _with(values, at, value):
    return (*values[:at], value, *values[at + 1 :])


def late_board(seed):
    """About 15 to 30 cards in play, with low cards buried more often than chance would have it."""
    chance = random.Random(seed)
    level = chance.randint(5, 9)
    heights = tuple(min(level + chance.randint(-3, 3), 12) for _ in range(4))
    cards = [card for at, card in enumerate(ALL_CARDS) if card.rank > heights[at // 13]]
    cards.sort(key=lambda card: card.rank + chance.random() * 12)
    runs = [[cards.pop()] for _ in range(min(chance.choice((4, 6, 7, 7)), len(cards)))]
    for run in runs * 2:
        upper = next((card for card in cards if card.fits_on(run[-1])), None)
        if upper and chance.random() < 0.3:
            cards.remove(upper)
            run.append(upper)
    chance.shuffle(cards)
    size = chance.randint(0, min(10, len(cards)))
    talon, hidden, waste = cards[:size], cards[size:], chance.randint(0, size)
    covering = chance.randint(2, 4)
    columns = [
        Column(tuple(hidden[at::covering] if at < covering else ()), tuple(run))
        for at, run in enumerate((runs + [[]] * 7)[:7])
    ]
    return Board(tuple(talon[waste:][::-1]), tuple(talon[:waste]), heights, tuple(columns))


def limited_board(seed):
    """A late position with a longer talon, in which drawing tends to bury the low cards."""
    chance, board = random.Random(seed), late_board(seed)
    spare = [card for down, _ in board.tableau for card in down[3:]][: 12 - len(board.talon)]
    columns = [Column(tuple(c for c in down if c not in spare), up) for down, up in board.tableau]
    talon = sorted([*board.talon, *spare], key=lambda card: card.rank + chance.random() * 8)
    return Board(tuple(talon[::-1]), (), board.foundations, tuple(columns))
