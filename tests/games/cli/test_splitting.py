import json
import random
import textwrap
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.cli import splitting
from games.cli.reading import LONGEST_LINE
from games.rules import ALL_CARDS, deal, format_deck, parse_deck
from games.rules.formats.words import LINE_END
from tests.data import rows, shuffled
from tests.games.rules.formats.test_reader import REFUSALS, SAVINGS, SPELLINGS
from tests.games.rules.writing import (
    DEAL_WRITERS,
    POSITION_WRITERS,
    as_digits,
    as_pysol,
    as_solvitaire,
    numbered_piles,
    positions,
    talon_board,
    unlabelled_piles,
)

pytestmark = pytest.mark.databaseless

ONE, TWO = shuffled(1), shuffled(2)
WRITERS = [
    format_deck,
    lambda deck: textwrap.fill(format_deck(deck), 39),
    lambda deck: "\n".join(map(str, deck)),
    lambda deck: json.dumps(list(map(str, deck)), indent=2),
    lambda deck: json.dumps({"deck": format_deck(deck), "note": "see #4 {"}),
    as_digits,
    lambda deck: textwrap.fill(as_digits(deck), 77),
    as_pysol,
    lambda deck: f"Foundations: H-0 C-0 D-0 S-0\n{as_pysol(deck)}",
    as_solvitaire,
    lambda deck: as_solvitaire(deck, indent=2),
]
BOARD_WRITERS = [
    lambda deck, write=write: write(deal(deck)) for write in POSITION_WRITERS + DEAL_WRITERS
]


def split_deals(text):
    return list(splitting.split_deals(LINE_END.split(text)))


def deck_of(entry):
    return entry.setup and entry.setup.fresh_deck


def found(*lines):
    return [deck_of(entry) or entry.place for entry in split_deals("\n".join(lines))]


@given(
    st.lists(st.sampled_from(WRITERS + BOARD_WRITERS), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\n# AS 2S\n", "\n,,,\n"]),
)
def test_deals_in_any_mix_of_formats_are_told_apart(writers, between):
    decks = [shuffled(seed) for seed in range(len(writers))]
    assert found(between.join(map(lambda write, deck: write(deck), writers, decks))) == decks


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_whatever_the_deck_field_reads_is_read_in_a_file(spelling, saving):
    text = SAVINGS[saving](SPELLINGS[spelling])
    assert found(text, text, format_deck(ONE)) == [ALL_CARDS, ALL_CARDS, ONE]


@pytest.mark.parametrize("fault", REFUSALS)
@pytest.mark.parametrize("write", [format_deck, as_digits, as_pysol, as_solvitaire])
def test_a_bad_deal_is_one_fault_and_spoils_no_neighbour(fault, write):
    text, named = REFUSALS[fault]
    before, bad, after = split_deals("\n".join([write(ONE), text, write(TWO)]))
    assert list(map(deck_of, (before, bad, after))) == [ONE, None, TWO]
    assert bad.first_line == write(ONE).count("\n") + 2
    assert bad.setup or named in bad.fault  # a game in progress is no fault here


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("bad", ["My deals", "AS 2S", format_deck(ALL_CARDS[:31]), '{"a": 1}', "7"])
def test_a_bad_line_is_not_joined_to_the_next_deal(write, bad):
    assert found(bad, write(ONE)) == ["line 1", ONE]


def test_each_short_deck_is_reported_by_itself_and_scraps_together():
    short = [format_deck(ONE[:31]), format_deck(TWO[:21]), "", "what?", "AS", "2S"]
    assert found(*short) == ["line 1", "line 2", "lines 4-6"]


def test_a_mistake_in_a_deal_over_several_lines_is_reported_once():
    (entry,) = split_deals(textwrap.fill(format_deck(ONE), 39).replace("7H", "7X"))
    assert entry.place == "lines 1-4"
    assert "'7X'" in entry.fault


@pytest.mark.parametrize("label", ["{}.", "t{}:", "Column {}:", "This is pile number {}:"])
def test_a_board_in_an_unknown_form_is_one_fault_and_misses_no_card(label):
    piles = enumerate(unlabelled_piles(deal(ONE)).splitlines(), 1)
    lines = [f"{label.format(number)} {pile}" for number, pile in piles]
    bad, after = split_deals("\n".join([*lines, format_deck(TWO)]))
    assert (bad.place, "Missing" in bad.fault, deck_of(after)) == ("lines 1-8", False, TWO)


def test_a_board_that_is_quoted_from_a_letter():
    boards = list(positions(10))
    text = textwrap.indent("\n".join(map(talon_board, boards)), "> ")
    assert [entry.fault or entry.setup.board for entry in split_deals(text)] == boards


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_of_deals(indent):
    deals = [json.loads(as_solvitaire(ONE)), {"deck": list(map(str, TWO))}]
    assert found(json.dumps(deals, indent=indent)) == [ONE, TWO]


def test_a_result_laid_out_over_many_lines_is_one_deal():
    move = {"from": "stock", "card": None, "to": "waste"}
    assert found(json.dumps({"deck": format_deck(ONE), "solution": [move] * 150}, indent=2)) == [
        ONE
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_positions_in_any_mix_of_forms_are_told_apart(between):
    boards, chance = list(positions(100)), random.Random(between)
    text = between.join(chance.choice(POSITION_WRITERS)(board) for board in boards)
    assert [entry.fault or entry.setup.board for entry in split_deals(text)] == boards


def test_files_from_other_programs_can_be_joined():
    files = [row for row in rows("inputs") if row["name"] != "columns-in-one-line.txt"] * 2
    entries = split_deals("".join(row["text"] for row in files))
    for row, entry in zip(files, entries, strict=True):
        if row["name"] == "bare-number.txt":
            assert "greenfelt:123456789" in entry.fault
        else:
            assert entry.setup.deck == parse_deck(row["deck"])


@pytest.mark.parametrize("mark", ["+", ""])
def test_the_lines_round_a_printout_are_no_part_of_it(mark):
    cards = iter(ONE)
    drawing = [mark + format_deck(islice(cards, size)) for size in (7, 6, 5, 4, 3, 2, 1, 24)]
    remarks = ["Moves: IC @@AL KL @@AK 7S 7H", "(Result: Minimal", "Foundation: 52", "Moves: 98)"]
    printout = ["Solving a game", f"Deal: {as_digits(ONE)}", "A B C D E", *drawing, *remarks]
    other = [numbered_piles(deal(TWO)), "Minimal solution in 98 moves.", "5H F5 DR2 WC W6 7S"]
    mistyped = format_deck(ONE[:-1])
    assert found(*printout, *other, *printout, mistyped) == [ONE, TWO, ONE, "line 47"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Some words of line {}", "Not a deal"),
        ("10{}000", "in each program"),
        ("<p>{}</p>", "Not a"),
    ],
)
def test_a_file_of_something_else_gets_one_message(line, cause):
    (entry,) = split_deals("\n".join(map(line.format, range(93))))
    assert (entry.place, cause in entry.fault) == ("lines 1-93", True)


@pytest.mark.parametrize("write", [format_deck, as_digits, as_solvitaire])
def test_a_deal_on_one_line_is_given_before_the_next_is_read(write):
    lines = iter([write(ONE), "unread"])
    assert deck_of(next(splitting.split_deals(lines))) == ONE
    assert list(lines) == ["unread"]


def test_a_json_row_brings_its_draw():
    lines = [json.dumps({"deck": format_deck(ONE), "draw": draw}) for draw in (3.0, "1", None, 2)]
    entries = split_deals("\n".join(lines))
    assert [entry.setup.draw for entry in entries[:3]] == [3, 1, None]
    assert entries[3].fault == """The "draw" must be 1 or 3, not '2'."""


@pytest.mark.parametrize(
    "wrapping", ["{}  # as seen on TV", "```json\n{}\n```", "sep=;\n{}", "\x1b[1;32m{}\x1b[0m"]
)
def test_what_comes_along_with_a_pasted_deal_is_ignored(wrapping):
    assert found(wrapping.format(format_deck(ONE))) == [ONE]


def test_a_mistake_in_json_is_told_by_its_line():
    (entry,) = split_deals("\n" + as_solvitaire(ONE, indent=2).replace("],", "]", 1))
    assert entry.fault == "Not valid JSON at line 7."


def test_a_word_is_not_taken_for_the_card_in_it():
    (entry,) = split_deals("json")
    assert "Missing" not in entry.fault


@pytest.mark.parametrize("start", ["", '{"deck": "'])
def test_an_endless_line_is_refused_unread(start):
    long, after = split_deals(f"{start}{'AS ' * LONGEST_LINE}\n{format_deck(ONE)}")
    assert "Write one deal on a line" in long.fault
    assert deck_of(after) == ONE


@given(st.text('AT10ch<>:[]{}",\n #', max_size=60), st.sampled_from(WRITERS))
def test_any_text_is_split_in_order(noise, write):
    entries = list(split_deals(f"{noise}\n{write(ONE)}\n{noise}"))
    assert all(bool(entry.setup) != bool(entry.fault) for entry in entries)
    starts = [entry.first_line for entry in entries]
    assert starts == sorted(starts)
    assert set(map(deck_of, entries)) <= {None, ONE}
