import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from games.pictures import artwork
from games.pictures.png import WIDTHS, as_png, scale_for, sprite
from games.rules import ALL_CARDS, deal, visible
from tests.data import shuffled, table

OPENING = visible(deal(shuffled(0)))


def picture(board, **options):
    return Image.open(BytesIO(as_png(board, **options))).convert("RGB")


@pytest.mark.parametrize("width", [320, 799, 1600])
def test_the_longest_column_fits_a_picture_of_the_width_asked_for(width):
    longest = table("AC 2C 3C 4C 5C 6C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
    image = picture(visible(longest), width=width)
    felt = Image.new("RGB", image.size, image.getpixel((0, 0)))
    left, top, right, bottom = ImageChops.difference(image, felt).getbbox()
    assert image.width == width
    assert 0 < left < right < width
    assert 0 < top < 0.95 * image.height < bottom < image.height


@pytest.mark.parametrize("width", [0, 319, 1601, 10**9])
def test_other_widths_are_refused(width):
    with pytest.raises(ValueError, match="320 to 1600"):
        as_png(OPENING, width=width)


def test_all_widths_share_a_few_sizes_of_card():
    assert len(set(map(scale_for, WIDTHS))) == 15
    as_png(OPENING, width=320)
    kept = sprite.cache_info().currsize
    as_png(OPENING, width=340)
    assert sprite.cache_info().currsize == kept


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_card_can_be_told_by_the_strip_that_shows(language):
    strips = {
        sprite(artwork.face(card, language), scale_for(320)).crop((0, 0, 40, 18)).tobytes()
        for card in ALL_CARDS
    }
    assert len(strips) == len(ALL_CARDS)


def test_all_that_a_player_needs_changes_the_picture():
    board = visible(table("KH", waste="2C 3C 4C"))
    pictures = [
        as_png(board, width=320, **options)
        for options in (
            {},
            {"draw": 3},
            {"language": "ru-RU", "draw": 3, "score": 5},
            *({"score": score} for score in (0, -52, 52, 1_346_789)),
            *({"turn_overs_left": left} for left in (0, 1, 2)),
        )
    ]
    pictures += [as_png(board | {"stock": size}, width=320) for size in (1, 10, 21)]
    pictures.append(as_png(board | {"waste": ["2S", "3C", "4C"]}, width=320, draw=3))
    assert len(set(pictures)) == len(pictures)


def test_every_shape_and_class_of_the_web_clients_artwork_is_known():
    definitions = artwork.definitions()
    assert "class=" not in definitions
    used = "".join(artwork.face(card, "en").elements for card in ALL_CARDS)
    assert set(re.findall('href="#(.*?)"', used)) <= set(re.findall('id="(.*?)"', definitions))
