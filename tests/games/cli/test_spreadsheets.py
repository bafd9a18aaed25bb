import csv
import io

import pytest

from games.cli.splitting import split_deals
from games.rules import format_deck, parse_deck
from tests.data import shuffled
from tests.games.rules.writing import as_digits, as_pysol, as_solvitaire

pytestmark = pytest.mark.databaseless

DECK = shuffled(1)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", ["", "sep=;\n", "My deals\n\n"])
def test_the_deck_column_takes_any_form_with_its_draw_and_passes(delimiter, above):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [
            ["#", " Deck", "note", "DRAW", "passes"],
            ["#1", format_deck(DECK).replace(" ", ", "), "AS is buried", "3", ""],
            [2, as_pysol(DECK), "", "1.0", 2],
            ["", "", "", "", ""],
            ["# left out", format_deck(DECK)],
            [3, as_digits(DECK)],
            [4, as_solvitaire(DECK)],
            [5, "pysolfc:24"],
        ]
    )
    entries = list(split_deals((above + file.getvalue()).splitlines()))
    assert [entry.setup.deck for entry in entries] == [DECK] * 4 + [parse_deck("pysolfc:24")]
    assert [entry.setup[1:] for entry in entries[:3]] == [(3, None), (1, 2), (None, None)]
    assert entries[1][:2] == (3 + above.count("\n"), 10 + above.count("\n"))


def test_a_bad_row_spoils_no_other():
    deck = format_deck(DECK)
    rows = ["deck,draw", f"{deck},2", ",3", deck.replace(" ", ","), "deck,draw", f"{deck},3"]
    *bad, good = split_deals(rows)
    assert [entry.place for entry in bad] == ["line 2", "line 3", "line 4"]
    for entry, cause in zip(bad, ["must be 1 or 3", "has 0", "Put quotes"], strict=True):
        assert cause in entry.fault
    assert good.setup.deck == DECK


def test_a_table_of_one_column():
    (entry,) = split_deals(["deck", f'"{format_deck(DECK)}"'])
    assert entry.setup.deck == DECK
