"""Deals and positions as people and other programs write them.

Each format has a module, whose `read` gives None for text in another one. Most of them only find
the piles, and leave it to `piles.Piles` to check that these make a deal or a position.
"""

from games.rules.formats.card_list import Order
from games.rules.formats.piles import Setup
from games.rules.formats.pysol import format_position
from games.rules.formats.reader import NamedDeal, parse_deal, parse_deck, parse_position

__all__ = [
    "NamedDeal",
    "Order",
    "Setup",
    "format_position",
    "parse_deal",
    "parse_deck",
    "parse_position",
]
