"""Cards and figures as SVG, from the web client's shapes. A card is 100 by 140."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from games.rules import Card
from games.rules.cards import RANKS
from games.rules.typed import rank_name

CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS = 100, 140, 8
FELT, FAINT, GOLD = "#17704a", "#438b6c", "#ffd262"
PAPER, INK, RED, BACK = "#fffdf7", "#1d2230", "#c41e2f", "#27498f"
_EDGE, _SLOT = "#2c5745", "#146241"
_COURT_COLOURS = {False: ("#2b3d6b", "#e4eaf5"), True: (RED, "#fbe9df")}

# The classes of cards.svg. The page paints them with CSS variables, which resvg does not read.
PAINTS = {
    "court-ground": "fill:currentColor",
    "gold": "fill:#efb83a;stroke:#8a5d0c;stroke-width:.7;stroke-linejoin:round",
    "ermine": "fill:#ffffff;stroke:#8b8f9b;stroke-width:.7",
    "silver": "fill:#d5d8e0;stroke:#7b8090;stroke-width:.7",
    "skin": "fill:#f9d9b9",
    "hair": "fill:#7a4622",
    "blush": "fill:#f2a79a",
    "lips": f"fill:{RED}",
    "line": f"fill:none;stroke:{INK};stroke-width:.9;stroke-linecap:round",
    "line-fill": f"fill:{INK}",
    "dots": "fill:none;stroke:#ffffff;stroke-width:2.4;stroke-linecap:round",
}
# The web client writes these with a font. Here they are strokes, 30 units high like the ranks.
_STROKES = {
    "0": "M10 0C4 0 2 5 2 15s2 15 8 15 8-5 8-15S16 0 10 0Z",
    "1": "M4 6 12 0v30",
    "-": "M3 16h14",
    "↻": "M21.5 7.5A13 13 0 1 0 23 18M23 0v9h-9",
    "☆": "m10 0 4.5 10.5L25 11.5 17 19l2.5 11-9.5-6-9.5 6L3 19l-8-7.5 10.5-1Z",
}
_RANK_SHAPES = {"10": "T", "К": "K"}


class Drawing(NamedTuple):
    """SVG elements in a box, which is filled with `background` first."""

    elements: str
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT
    background: str = FELT


@cache
def definitions() -> str:
    """The shapes that drawings refer to."""
    sprites = files("kosynka.web").joinpath("templates/web/cards.svg").read_text("utf-8")
    inner = sprites[sprites.index(">", sprites.index("<svg")) + 1 : sprites.rindex("</svg>")]
    for name, paint in PAINTS.items():
        inner = inner.replace(f'class="{name}"', f'style="{paint}"')
    return f"<defs>{inner}</defs>"


def face(card: Card, language: str) -> Drawing:
    """The look that the web client gives small cards: a large index and one pip."""
    colour, rank = RED if card.is_red else INK, RANKS[card.rank - 1]
    if rank in "JQK":
        robe, background = _COURT_COLOURS[card.is_red]
        picture = (
            f'<use href="#court-{rank}" x="10" y="46" width="80" height="88" '
            f'fill="{robe}" color="{background}"/>'
        )
    else:
        picture = _pip(card.suit, 50, 92, 68, colour)
    index = _glyph(rank_name(card, language), colour, "translate(9 9)")
    return Drawing(
        _rounded_card(PAPER, _EDGE) + index + _pip(card.suit, 78, 24, 34, colour) + picture
    )


def side_pip(card: Card) -> Drawing:
    """The suit under a fanned card's rank. The usual one in its corner is covered."""
    return Drawing(_pip(card.suit, 18, 19, 34, RED if card.is_red else INK), 50, 93, PAPER)


def back() -> Drawing:
    panel = f'<rect x="4" y="4" width="92" height="132" rx="5" fill="{BACK}"/>'
    return Drawing(_rounded_card(PAPER, _EDGE) + panel)


def slot(suit: str = "") -> Drawing:
    return Drawing(_rounded_card(_SLOT, FAINT) + (suit and _pip(suit, 50, 70, 50, FAINT)))


def turn_over_slot() -> Drawing:
    return Drawing(slot().elements + _glyph("↻", PAPER, "translate(33 46) scale(1.6)"))


def figure(character: str, colour: str, background: str = FELT) -> Drawing:
    """A digit, `-`, `↻` or `☆`."""
    width = 46 if character in "↻☆" else 28
    return Drawing(
        _glyph(character, colour, f"translate({width / 2 - 10} 5)"), width, 40, background
    )


def _rounded_card(fill: str, edge: str) -> str:
    return (
        f'<rect x=".6" y=".6" width="98.8" height="138.8" rx="{CARD_RADIUS}" fill="{fill}" '
        f'stroke="{edge}" stroke-width="1.2"/>'
    )


def _pip(suit: str, x: float, y: float, size: float, colour: str) -> str:
    box = f'x="{x - size / 2}" y="{y - size / 2}" width="{size}" height="{size}"'
    return f'<use href="#suit-{suit}" {box} fill="{colour}"/>'


def _glyph(name: str, colour: str, transform: str) -> str:
    shape = f'use href="#rank-{_RANK_SHAPES.get(name, name)}"'
    if name in _STROKES:
        shape = f'path d="{_STROKES[name]}"'
    return (
        f'<{shape} transform="{transform}" fill="none" stroke="{colour}" stroke-width="5.2" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )
