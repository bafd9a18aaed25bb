"""The rules of Klondike: pure functions over immutable values, on the standard library alone.

>>> rules = Rules(draw=3)
>>> board = deal(ALL_CARDS)
>>> after, step = play(board, Gesture.parse("AC"), rules)
>>> str(step.move)
'AC>fC'
>>> take_back(after, step) == board
True
"""

from games.rules.board import (
    DRAWS,
    PASSES,
    Board,
    Column,
    Rules,
    Scoring,
    VisibleBoard,
    deal,
    is_stock_secret,
    turn_overs_left,
    visible,
)
from games.rules.cards import ALL_CARDS, Card, Cards, Suit, format_deck
from games.rules.collect import can_finish, finishing_moves, is_safe, safe_moves
from games.rules.errors import Fault, IllegalMoveError, Refusal, UnreadableError
from games.rules.formats.card_list import Order
from games.rules.formats.piles import Setup
from games.rules.formats.pysol import format_position
from games.rules.formats.reader import NamedDeal, parse_deal, parse_deck, parse_position
from games.rules.legality import legal_moves, resolve
from games.rules.moves import DRAW, TURN_OVER, Gesture, Move, Step, parse_line
from games.rules.piles import Pile
from games.rules.playing import play, play_line, take_back
from games.rules.scoring import opening_score, points, scores, winning_score

__all__ = [
    "ALL_CARDS",
    "DRAW",
    "DRAWS",
    "PASSES",
    "TURN_OVER",
    "Board",
    "Card",
    "Cards",
    "Column",
    "Fault",
    "Gesture",
    "IllegalMoveError",
    "Move",
    "NamedDeal",
    "Order",
    "Pile",
    "Refusal",
    "Rules",
    "Scoring",
    "Setup",
    "Step",
    "Suit",
    "UnreadableError",
    "VisibleBoard",
    "can_finish",
    "deal",
    "finishing_moves",
    "format_deck",
    "format_position",
    "is_safe",
    "is_stock_secret",
    "legal_moves",
    "opening_score",
    "parse_deal",
    "parse_deck",
    "parse_line",
    "parse_position",
    "play",
    "play_line",
    "points",
    "resolve",
    "safe_moves",
    "scores",
    "take_back",
    "turn_overs_left",
    "visible",
    "winning_score",
]
