import textwrap

import pytest

from games.cli.splitting import split_deals
from games.rules import UnreadableError, format_deck, parse_deck
from tests.data import rows

BOARD = next(row for row in rows("inputs") if row["name"] == "lettered-board.txt")


@pytest.mark.parametrize(
    "save",
    [
        str,
        str.lower,
        lambda text: " ".join(text.split()),
        lambda text: textwrap.indent(text, "> "),
        lambda text: text[text.index("+") :],
    ],
    ids=["as printed", "lower case", "on one line", "quoted", "without its letters"],
)
def test_it_is_read_alone_and_among_others(save):
    text = save(BOARD["text"])
    assert format_deck(parse_deck(text)) == BOARD["deck"]
    entries = split_deals(f"{text}\n{text}".splitlines())
    assert [entry.fault or format_deck(entry.setup.deck) for entry in entries] == [
        BOARD["deck"]
    ] * 2


@pytest.mark.parametrize(
    ("old", "new"),
    [(" 3S\n", "+3S\n"), ("+5C KD", " KD+5C"), ("E\n\n", "E\n 3S\n"), (" 2S\n", "\n")],
)
def test_a_board_that_is_not_as_dealt_is_refused(old, new):
    with pytest.raises(UnreadableError, match="only as a fresh deal"):
        parse_deck(BOARD["text"].replace(old, new))
