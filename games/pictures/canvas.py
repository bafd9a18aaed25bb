"""Pasting drawings into a PNG.

Rendering a whole table in full colour takes about fifteen times as long as a move. So each
drawing is rendered once, in one shared palette, and a picture is only pasted together.
"""

import re
from functools import cache
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor, ImageDraw

from games.pictures import artwork
from games.pictures.artwork import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH, FELT, GOLD, PAPER, Drawing
from games.rules import ALL_CARDS

_PALETTE_SIZE = 256


class Canvas:
    """The green background. Positions are in pixels, and `scale` is pixels per artwork unit.

    Rendered drawings are cached for ever, so callers must use only a few scales.
    """

    def __init__(self, width: int, height: int, scale: float) -> None:
        self.scale = scale
        self._image = _in_palette(Image.new("RGB", (1, 1), FELT)).resize((width, height))

    def card(self, drawing: Drawing, x: float, y: float) -> None:
        self._image.paste(sprite(drawing, self.scale), (round(x), round(y)), _outline(self.scale))

    def patch(self, drawing: Drawing, x: float, y: float) -> None:
        self._image.paste(sprite(drawing, self.scale), (round(x), round(y)))

    def write(self, text: str, x: float, y: float, colour: str, background: str = FELT) -> None:
        """Figures with their centre at `x`, `y`."""
        figures = [artwork.figure(character, colour, background) for character in text]
        x -= sum(figure.width for figure in figures) * self.scale / 2
        for figure in figures:
            self.patch(figure, x, y - figure.height * self.scale / 2)
            x += figure.width * self.scale

    def to_png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()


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
