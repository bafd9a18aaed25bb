"""The table as a picture that can be read on a phone. It needs no fonts.

Rendering a whole table in full colour takes about fifteen times as long as a move. So each
drawing is rendered once, in one shared palette, and a picture is only pasted together.
"""

import math
import re
from functools import cache
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor, ImageDraw

from games.pictures import artwork
from games.pictures.artwork import (
    BACK,
    CARD_HEIGHT,
    CARD_RADIUS,
    CARD_WIDTH,
    FELT,
    GOLD,
    PAPER,
    Drawing,
)
from games.rules import ALL_CARDS, Card, VisibleBoard
from games.rules.board import VisibleColumn

WIDTHS = range(320, 1601)
DEFAULT_WIDTH = 800

# Lengths are in the artwork's units.
_MIN_TABLE_WIDTH = 800
_MARGIN, _LABEL_ROW = 14, 60
_BACK_STRIP, _FACE_STRIP, _FAN = 16, 46, 46
# Chats crop a picture that is much wider than it is high.
_MIN_COLUMN_HEIGHT = 6 * _BACK_STRIP + 2 * _FACE_STRIP + CARD_HEIGHT
# Cards have only a few sizes, so that all can be cached. Wider gaps make up the difference.
_SIZE_STEP = 2 ** (1 / 6)
_WASTE, _STOCK = 5, 6  # above these columns, counted from 0
_PALETTE_SIZE = 256


def as_png(
    board: VisibleBoard,
    *,
    draw: int = 1,
    language: str = "en",
    turn_overs_left: int | None = None,
    score: int | None = None,
    width: int = DEFAULT_WIDTH,
) -> bytes:
    """A picture `width` pixels wide, and as high as the longest column needs.

    Raises `ValueError` for a width that is not in `WIDTHS`.
    """
    if width not in WIDTHS:
        raise ValueError(f"width must be from {WIDTHS[0]} to {WIDTHS[-1]}, not {width!r}")
    top = _MARGIN if score is None and turn_overs_left is None else _LABEL_ROW
    columns_top = top + CARD_HEIGHT + _LABEL_ROW
    longest = max(_MIN_COLUMN_HEIGHT, *map(_column_height, board["tableau"]))
    table = _Table(width, columns_top + longest + _MARGIN, language)

    if score is not None:
        table.label(f"☆{score}", 3, top)
    if turn_overs_left is not None:
        table.label(f"↻{turn_overs_left}", _STOCK, top)
    for place, (suit, cards) in enumerate(board["foundations"].items()):
        table.lay(table.face(cards[-1]) if cards else artwork.slot(suit), place, top)
    table.waste(board["waste"][-draw:], top)
    table.stock(board["stock"], top, can_turn_over=bool(board["waste"]) and turn_overs_left != 0)
    for place, column in enumerate(board["tableau"]):
        table.label(str(place + 1), place, columns_top, GOLD)
        table.column(column, place, columns_top)
    file = BytesIO()
    table.image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def scale_for(width: int) -> float:
    """Pixels for each of the artwork's units."""
    steps = math.floor(math.log(width / _MIN_TABLE_WIDTH, _SIZE_STEP) + 1e-9)
    return float(_SIZE_STEP**steps)


class _Table:
    """A `place` is one of the seven horizontal positions, counted from 0."""

    def __init__(self, width: int, height: int, language: str) -> None:
        self.scale, self.language = scale_for(width), language
        self.gap = (width - 7 * CARD_WIDTH * self.scale) / 8
        felt = _in_palette(Image.new("RGB", (1, 1), FELT))
        self.image = felt.resize((width, round(height * self.scale)))

    def face(self, code: str) -> Drawing:
        return artwork.face(Card.parse(code), self.language)

    def lay(self, drawing: Drawing, place: int, top: int, shift: int = 0) -> None:
        self._paste(drawing, *self._point(place, shift, top), _outline(self.scale))

    def label(self, text: str, place: int, above: int, colour: str = PAPER) -> None:
        self._write(text, *self._point(place, CARD_WIDTH / 2, above - 28), colour)

    def waste(self, codes: list[str], top: int) -> None:
        if not codes:
            self.lay(artwork.slot(), _WASTE, top)
        for depth, code in enumerate(codes, 1 - len(codes)):
            self.lay(self.face(code), _WASTE, top, depth * _FAN)
            if depth:
                corner = self._point(_WASTE, depth * _FAN + 4, top + 44)
                self._paste(artwork.side_pip(Card.parse(code)), *corner)

    def stock(self, size: int, top: int, *, can_turn_over: bool) -> None:
        if size:
            self.lay(artwork.back(), _STOCK, top)
            middle = self._point(_STOCK, CARD_WIDTH / 2, top + CARD_HEIGHT / 2)
            self._write(str(size), *middle, PAPER, BACK)
        else:
            self.lay(artwork.turn_over_slot() if can_turn_over else artwork.slot(), _STOCK, top)

    def column(self, column: VisibleColumn, place: int, top: int) -> None:
        if not column["up"]:
            self.lay(artwork.slot(), place, top)
        for _ in range(column["down"]):
            self.lay(artwork.back(), place, top)
            top += _BACK_STRIP
        for code in column["up"]:
            self.lay(self.face(code), place, top)
            top += _FACE_STRIP

    def _write(self, text: str, x: float, y: float, colour: str, background: str = FELT) -> None:
        """Figures with their centre at the pixel `x`, `y`."""
        figures = [artwork.figure(character, colour, background) for character in text]
        x -= sum(figure.width for figure in figures) * self.scale / 2
        for figure in figures:
            self._paste(figure, x, y - figure.height * self.scale / 2)
            x += figure.width * self.scale

    def _paste(self, drawing: Drawing, x: float, y: float, mask: Image.Image | None = None) -> None:
        self.image.paste(sprite(drawing, self.scale), (round(x), round(y)), mask)

    def _point(self, place: int, x: float, y: float) -> tuple[float, float]:
        return (place + 1) * self.gap + (place * CARD_WIDTH + x) * self.scale, y * self.scale


def _column_height(column: VisibleColumn) -> int:
    return column["down"] * _BACK_STRIP + len(column["up"][1:]) * _FACE_STRIP + CARD_HEIGHT


@cache
def sprite(drawing: Drawing, scale: float) -> Image.Image:
    elements, width, height, background = drawing
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(width * scale)}" '
        f'height="{round(height * scale)}" viewBox="0 0 {width} {height}" '
        f'preserveAspectRatio="none">{artwork.definitions()}{elements}</svg>'
    )
    png = resvg_py.svg_to_bytes(svg, background=background, skip_system_fonts=True)
    return _in_palette(Image.open(BytesIO(png), formats=["PNG"]).convert("RGB"))


@cache
def _outline(scale: float) -> Image.Image:
    """A card's shape, so that its corners do not cover the card beneath."""
    width, height = round(CARD_WIDTH * scale), round(CARD_HEIGHT * scale)
    mask = Image.new("1", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), CARD_RADIUS * scale, 1)
    return mask


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """A palette: each colour of the artwork, blended in steps towards the cards' white."""
    drawings = [artwork.back(), artwork.slot(), *(artwork.face(card, "en") for card in ALL_CARDS)]
    source = artwork.definitions() + "".join(drawing.elements for drawing in drawings)
    colours = sorted({FELT, *re.findall(r"#[0-9a-f]{6}\b", source)})
    edges = [(GOLD, FELT), (FELT, artwork.FAINT), *((colour, PAPER) for colour in colours)]
    steps = _PALETTE_SIZE // len(edges)
    shades: list[int] = []
    for ends in edges:
        start, end = map(ImageColor.getrgb, ends)
        for shade in range(steps):
            shades += [a + (b - a) * shade // steps for a, b in zip(start, end, strict=True)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(shades)
    return palette
