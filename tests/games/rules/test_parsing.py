"""Cards, decks and moves as people type them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    ALL_CARDS,
    Board,
    Card,
    Gesture,
    Pile,
    Step,
    UnreadableError,
    format_deck,
    parse_deck,
)
from tests.data import shuffled

DECK = shuffled(3)
TEXT = format_deck(DECK)
SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}
NEAR_MISSES = st.text(
    'A23456789TJQK10CDHScdhs♥♡ТКС ,;>|:[]{}<"\n\ufeff\ufe0fdrawtf\0', max_size=200
)


@st.composite
def spellings(draw, card):
    rank, suit = str(card)
    rank = draw(st.sampled_from([rank, rank.lower(), "10" if rank == "T" else rank]))
    symbols = [symbol + selector for symbol in SYMBOLS[suit] for selector in ("", "\ufe0f")]
    return rank + draw(st.sampled_from([suit, suit.lower(), *symbols]))


@given(st.data(), st.sampled_from(["", " ", ", ", ";", "\r\n", "\t", "\xa0", '", "', "] ["]))
def test_a_deck_is_read_however_it_is_spelt(data, between):
    deck = shuffled(data.draw(st.integers(0, 99)))
    words = [data.draw(spellings(card)) for card in deck]
    assert parse_deck("\ufeff" + between.join(words) + "\n") == deck
    assert tuple(map(Card.parse, words)) == deck


@pytest.mark.parametrize("text", [json.dumps(TEXT.split()), str(TEXT.split()), f"“{TEXT}”"])
def test_a_deck_pasted_from_a_program(text):
    assert parse_deck(text) == DECK


@pytest.mark.parametrize(
    "parse", [Card.parse, Pile.parse, Gesture.parse, parse_deck, Board.from_text, Step.from_text]
)
@given(text=NEAR_MISSES | st.text())
def test_any_text_is_read_or_refused_with_a_message(parse, text):
    try:
        value = parse(text)
    except UnreadableError as error:
        assert 0 < len(str(error).encode()) < 5000
    else:
        assert parse(text) == value


@given(st.integers(0, len(TEXT)), st.integers(0, 6), NEAR_MISSES.map(lambda text: text[:4]))
def test_a_damaged_deck_is_refused_or_still_whole(at, cut, typed):
    with suppress(UnreadableError):
        assert sorted(parse_deck(TEXT[:at] + typed + TEXT[at + cut :])) == sorted(ALL_CARDS)


@given(st.sampled_from(ALL_CARDS), st.sampled_from(Pile))
def test_a_move_survives_its_notation(card, pile):
    assert Gesture.parse(f"{card}>{pile}".swapcase()) == Gesture(None, card, pile)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (format_deck(DECK[:31]), ["31", *map(str, DECK[31:])]),
        (
            format_deck((DECK[1], *DECK[1:])),
            [f"Repeated cards: {DECK[1]}", f"Missing cards: {DECK[0]}"],
        ),
        (TEXT.replace("7H", "7X"), ["'7X'", "Missing cards: 7H"]),
        (TEXT.replace("7H", "7X").replace(" ", ""), ["'7X'", "Missing cards: 7H"]),
        (TEXT.replace("TH", "ТH"), ["Cyrillic", "ТH"]),
        ("", ["has 0"]),
    ],
)
def test_a_bad_deck_names_its_faults(text, named):
    with pytest.raises(UnreadableError) as error:
        parse_deck(text)
    assert [part for part in named if part not in str(error.value)] == []


@pytest.mark.parametrize("text", ["Т♥", "тh", "АS", "7С", "КН"])
def test_a_cyrillic_look_alike_is_never_guessed_at(text):
    with pytest.raises(UnreadableError, match="Cyrillic"):
        Card.parse(text)
