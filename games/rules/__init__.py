"""The rules of Klondike: pure functions over immutable values, on the standard library alone.

>>> rules = Rules(draw=3)
>>> board = deal(ALL_CARDS)
>>> after, step = play(board, Gesture.parse("AC"), rules)
>>> str(step.move)
'AC>fC'
>>> take_back(after, step) == board
True
"""

from games.rules.board import DRAWS, Board, Column, Rules, deal
from games.rules.cards import ALL_CARDS, Card, Cards, Suit
from games.rules.collect import can_finish, finishing_moves, is_safe, safe_moves
from games.rules.decks import format_deck, parse_deck
from games.rules.errors import Fault, IllegalMoveError, Refusal, UnreadableError
from games.rules.legality import legal_moves, resolve
from games.rules.moves import DRAW, TURN_OVER, Gesture, Move, Step, parse_line
from games.rules.piles import Pile
from games.rules.playing import play, play_line, take_back
from games.rules.sight import visible

__all__ = [
    "ALL_CARDS",
    "DRAW",
    "DRAWS",
    "TURN_OVER",
    "Board",
    "Card",
    "Cards",
    "Column",
    "Fault",
    "Gesture",
    "IllegalMoveError",
    "Move",
    "Pile",
    "Refusal",
    "Rules",
    "Step",
    "Suit",
    "UnreadableError",
    "can_finish",
    "deal",
    "finishing_moves",
    "format_deck",
    "is_safe",
    "legal_moves",
    "parse_deck",
    "parse_line",
    "play",
    "play_line",
    "resolve",
    "safe_moves",
    "take_back",
    "visible",
]
