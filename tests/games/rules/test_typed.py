import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    ALL_CARDS,
    DRAW,
    TURN_OVER,
    Card,
    Gesture,
    Move,
    Pile,
    UnreadableError,
    typed,
)
from games.rules.piles import COLUMNS, FOUNDATION_OF
from games.rules.typed import read_move, write_move

# Source, card and target, with the ways to type them.
MEANINGS = {
    "stock - -": ["draw", "stock", "колода", "к", " Draw.\n", "взять"],
    "- 7H -": [
        "7h",
        "7♥",
        "7♥\ufe0f",
        "7❤\ufe0f",
        "7ч",
        "7 червей",
        "7 of hearts",
        "семёрка черви",
        "♥\ufe0f7",
        "червовая семёрка",
        "play the seven of hearts",
    ],
    "- AC -": ["тт", "Т♣", "туз треф", "ac", "A♣", "♣Т", "крестовый туз"],
    "- TS -": ["10п", "10♠", "ts", "10 s", "ten of spades", "♠10", "десятка пиковая"],
    "- KS -": ["кп", "к пик", "К♠", "K♠"],
    "- 3D -": ["3б", "3 б", "3d"],
    "t3 - -": ["3", "t3", "column 3"],
    "waste - -": ["waste", "сброс"],
    "t3 - t5": [
        "3 5",
        "3-5",
        "3>5",
        "3 to 5",
        "3 на 5",
        "3 -> 5",
        "3\xa0—\xa05",
        "из 3 в 5",
        "t3 t5",
        *(f"3{sign}5" for sign in ("\u2011", "\u2212", "--", " --> ", ":", " ➡\ufe0f ")),
        "3\ufe0f\u20e35\ufe0f\u20e3",
        "move 3 to 5",
        "с 3 столбца на 5 столбец",
    ],
    "- 7H t4": ["7H>t4", "7h 4", "7h4", "7 червей на 4", "7♥ to column 4"],
    "- QH t4": ["д♥ на 4", "дч 4", "даму червей на 4", "червовую даму в колонку 4", "♥Д4"],
    "- JH t4": ["вч в 4", "в ч 4"],
    "- AS f": ["AS>f", "тп в дом", "A♠ to the foundation"],
    "- AS fS": ["AS>fS"],
    "waste - f": ["waste f", "со сброса на базу"],
    "waste - t2": ["waste 2", "сброс 2"],
    "t3 - f": ["3 на базу", "3 f", "3f"],
}


@pytest.mark.parametrize("meaning", MEANINGS)
def test_typed_moves_are_read_in_any_letter_case(meaning):
    source, card, target = (word.strip("-") or None for word in meaning.split())
    meant = Gesture(source and Pile(source), card and Card.parse(card), target and Pile(target))
    for text in MEANINGS[meaning]:
        assert [read_move(text), read_move(text.upper())] == [meant, meant], text


@pytest.mark.parametrize(
    ("fault", "texts"),
    [
        ("Not a move", ["", "8", "35", "10", "3 8", "3 5 6", "f", "f 3", "А♥", "7с", "3 " * 500]),
        ("Not a move", ["♥74", "♥7♠", "h7", "ч7", "move", "пиковая", "сброс столбец"]),
        ("mixes", ["Kч", "кh", "Tт", "тc 4", "Q червей", "дама hearts", "пиковая Q"]),
        ("ten or a Russian ace", ["T♥", "t♠ 4", "T ♣", "♥T"]),
    ],
)
def test_a_refusal_names_the_cause_and_gives_examples(fault, texts):
    for text in texts:
        with pytest.raises(UnreadableError, match=f"{fault}.*for example"):
            read_move(text)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_written_move_reads_back(language):
    for card in ALL_CARDS:
        for target in (*COLUMNS, FOUNDATION_OF[card.suit]):
            text = write_move(Move(Pile.WASTE, card, target), language)
            place = target if target in COLUMNS else Pile.OWN_FOUNDATION
            assert read_move(text) == Gesture(None, card, place)
            assert "T" not in text
    for move in (DRAW, TURN_OVER):
        assert read_move(write_move(move, language)) == Gesture(Pile.STOCK)


@given(st.text("0137tTfhкчтв♥ ->наto\0", max_size=8) | st.text())
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        gesture = read_move(text)
    except UnreadableError as error:
        assert 0 < len(str(error)) < 400
    else:
        assert gesture.card or gesture.source


def test_the_docstring_example():
    assert doctest.testmod(typed) == (0, 1)
