import re

import pytest

from games.pictures.text import WIDEST, as_text
from games.rules import visible
from games.rules.typed import read_move
from tests.data import cards, table

BOARD = table(
    "2C 3C | TH 9S", "", "KD", stock="5S 6S", waste="4H JC QC TD", foundations=(1, 0, 0, 2)
)


def test_the_table_in_english():
    assert as_text(visible(BOARD)) == (
        "Foundations: A♣ -- -- 2♠\n"
        "Waste: 10♦\n"
        "Stock: 2\n"
        "\n"
        "  1   2   3   4   5   6   7\n"
        " ##  --  K♦  --  --  --  --\n"
        " ##\n"
        "10♥\n"
        " 9♠\n"
    )


def test_russian_ranks_with_a_score_and_passes():
    text = as_text(visible(BOARD), draw=3, language="ru-RU", turn_overs_left=0, score=0)
    assert text.startswith(
        "Базы: Т♣ -- -- 2♠\nСброс: В♣ Д♣ [10♦]\nКолода: 2\nЕщё проходов: 0\nОчки: 0\n"
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_widest_table_fits_and_its_cards_can_be_typed_back(language):
    board = table(*["TH"] * 7, waste="TC TD TS", foundations=(10,) * 4)
    text = as_text(visible(board), draw=3, language=language, turn_overs_left=2, score=24_000)
    assert max(map(len, text.splitlines())) <= WIDEST
    shown = re.findall(r"\w+[♣♦♥♠]", as_text(visible(BOARD), draw=3, language=language))
    assert tuple(read_move(name).card for name in shown) == cards("AC 2S JC QC TD KD TH 9S")
