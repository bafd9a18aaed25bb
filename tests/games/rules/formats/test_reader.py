"""Deals as other programs write them."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import ALL_CARDS, UnreadableError, deal, parse_deck
from tests.data import shuffled
from tests.games.rules.writing import (
    DIGITS,
    PYSOL,
    SOLVITAIRE,
    as_digits,
    as_pysol,
    as_solvitaire,
)

TALON, COLUMNS = PYSOL.split("\n", 1)
STOCK = json.loads(SOLVITAIRE)["stock"]
TURNED_UP = PYSOL.replace("<9C> AD", "<9C> 8C").replace("<2C> 8C", "2C AD")


def solvitaire(**changes):
    return json.dumps(json.loads(SOLVITAIRE) | changes)


SPELLINGS = {
    "digits": DIGITS,
    "digits in threes": " ".join(re.findall("...", DIGITS)),
    "digits wrapped": f"{DIGITS[:80]}\n{DIGITS[80:]}",
    "digits quoted": f'"{DIGITS}"',
    "pysol": PYSOL,
    "pysol with arrows": f"{TALON.replace(':', ': ==>')} <==\n{COLUMNS}",
    "pysol with colons": f"{TALON}\n" + "".join(f": {line}\n" for line in COLUMNS.splitlines()),
    "pysol with foundations": f"Foundations: H-0 C-0 D-0 S-0\n{PYSOL}",
    "pysol with bare foundations": f"{TALON}\nFoundations:\n{COLUMNS}",
    "pysol with foundations last": f"{PYSOL}Foundations:\n",
    "pysol with the talon last": f"{COLUMNS}{TALON}",
    "pysol with one bracket a column": PYSOL.replace("> <", " "),
    "pysol unmarked": PYSOL.replace("<", "").replace(">", ""),
    "pysol without its label": PYSOL.replace("Talon: ", ""),
    "pysol with tens": re.sub("T([CDHS])", r"10\1", PYSOL),
    "pysol in lower case": PYSOL.lower(),
    "pysol wrapped": PYSOL.replace(" AS ", "\nAS "),
    "pysol on one line": PYSOL.replace("\n", " "),
    "solvitaire": SOLVITAIRE,
    "solvitaire in upper case": re.sub(r'"\w{2,3}"', lambda card: card[0].upper(), SOLVITAIRE),
    "solvitaire with T": SOLVITAIRE.replace("10", "T"),
    "solvitaire with empty foundations": solvitaire(foundation=[[], [], [], []], waste=[]),
    "solvitaire with no foundations": solvitaire(foundations=[]),
}
SAVINGS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "spaced": lambda text: "\n \n" + text.replace("\n", " \t\n\n  ") + " \n",
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_format_is_read_into_our_order(spelling, saving):
    assert parse_deck(SAVINGS[saving](SPELLINGS[spelling])) == ALL_CARDS


@pytest.mark.parametrize("write", [as_digits, as_pysol, as_solvitaire])
def test_any_deal_is_read_back(write):
    for deck in map(shuffled, range(20)):
        assert parse_deck(write(deck)) == deck


def test_our_own_order_with_its_face_down_cards_marked_is_no_pysol_board():
    hidden = {card for column in deal(ALL_CARDS).tableau for card in column.down}
    text = " ".join(f"<{card}>" if card in hidden else str(card) for card in ALL_CARDS)
    assert parse_deck(text) == ALL_CARDS


REFUSALS = {
    "31 cards in digits": (DIGITS[:93], "this one has 31"),
    "a digit short": (DIGITS[:-1], "this one has 155"),
    "a fifth suit": ("015" + DIGITS[3:], "Not a card: '015'"),
    "a repeat in digits": ("021" + DIGITS[3:], "Repeated cards: 2C. Missing cards: AC"),
    "a short talon": (PYSOL.replace(" KS", ""), "has 51. Missing cards: KS"),
    "a column short": (PYSOL.replace("<2C> 8C\n", ""), "has 50. Missing cards: 2C 8C"),
    "a typing mistake": (PYSOL.replace("8C", "8X"), "Not a card: '8X'"),
    "an ace played": ("Foundations: C-A\n" + PYSOL.replace("AC\n", ":\n"), "in progress"),
    "a card drawn": (PYSOL.replace("Talon: 3H", "Waste: 3H\nTalon:"), "in progress"),
    "a card moved": (PYSOL.replace("AC\n", ":\n").replace(" 2H", " 2H AC"), "hold 0, 2, 3, 4"),
    "a card turned up": (TURNED_UP, "2C should be face down"),
    "a short stock": (SOLVITAIRE.replace('"KS", ', ""), "has 51. Missing cards: KS"),
    "a waste": (solvitaire(stock=STOCK[:-1], waste=STOCK[-1:]), "in progress"),
    "a foundation": (
        solvitaire(foundation=[["AC"], [], [], []]).replace('"AC"', "", 1),
        "in progress",
    ),
    "a card turned up in JSON": (SOLVITAIRE.replace("9c", "9C"), "9C AD cannot lie like that"),
    "JSON cut short": (SOLVITAIRE[:100], "Not valid JSON"),
    "other JSON": ('{"cards": []}', '"tableau piles"'),
    "numbers for cards": (solvitaire(stock=[1, 2]), '"tableau piles"'),
    "deep JSON": ('{"stock": ' + "[" * 50_000, '"tableau piles"'),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_partial_deck_or_a_game_in_progress_is_refused_as_such(fault):
    text, named = REFUSALS[fault]
    with pytest.raises(UnreadableError, match=named):
        parse_deck(text)


@given(
    st.sampled_from([DIGITS, PYSOL, SOLVITAIRE]),
    st.integers(0, 450),
    st.integers(0, 9),
    st.text('AT10ch<>:[]{}",\n ', max_size=3),
)
def test_a_damaged_deal_is_refused_or_still_the_same(text, at, cut, typed):
    at %= len(text)
    with suppress(UnreadableError):
        assert parse_deck(text[:at] + typed + text[at + cut :]) == ALL_CARDS
