import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.cli.splitting import LONGEST_LINE, split_deals
from games.rules import ALL_CARDS, format_deck
from tests.data import shuffled
from tests.games.rules.test_formats import REFUSALS, SAVINGS, SPELLINGS
from tests.games.rules.writing import as_digits, as_pysol, as_solvitaire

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


def found(*lines):
    return [entry.deck or entry.place for entry in split_deals("\n".join(lines))]


@given(
    st.lists(st.sampled_from(WRITERS), min_size=1, max_size=5),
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
    assert (before.deck, bad.deck, after.deck) == (ONE, (), TWO)
    assert bad.first_line == write(ONE).count("\n") + 2
    assert named in bad.fault


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("bad", ["My deals", "AS 2S", format_deck(ALL_CARDS[:31]), '{"a": 1}', "7"])
def test_a_bad_line_is_not_joined_to_the_next_deal(write, bad):
    assert found(bad, write(ONE)) == ["line 1", ONE]


def test_each_short_line_is_reported_by_itself():
    short = [format_deck(ONE[:31]), format_deck(TWO[:21]), "", "what?", "AS", "2S"]
    assert found(*short) == ["line 1", "line 2", "line 4", "line 5", "line 6"]


def test_a_mistake_in_a_deal_over_several_lines_is_reported_once():
    (entry,) = split_deals(textwrap.fill(format_deck(ONE), 39).replace("7H", "7X"))
    assert entry.place == "lines 1-4"
    assert "'7X'" in entry.fault


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_of_deals(indent):
    deals = [json.loads(as_solvitaire(ONE)), {"deck": list(map(str, TWO))}]
    assert found(json.dumps(deals, indent=indent)) == [ONE, TWO]


def test_a_json_row_brings_its_draw():
    rows = [json.dumps({"deck": format_deck(ONE), "draw": draw}) for draw in (3.0, "1", None, 2)]
    entries = list(split_deals("\n".join(rows)))
    assert [entry.draw for entry in entries] == [3, 1, None, None]
    assert [entry.fault for entry in entries] == ["", "", "", 'The "draw" must be 1 or 3.']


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
    assert after.deck == ONE


@given(st.text('AT10ch<>:[]{}",\n #', max_size=60), st.sampled_from(WRITERS))
def test_any_text_is_split_in_order(noise, write):
    entries = list(split_deals(f"{noise}\n{write(ONE)}\n{noise}"))
    assert all(bool(entry.deck) != bool(entry.fault) for entry in entries)
    starts = [entry.first_line for entry in entries]
    assert starts == sorted(starts)
    assert {entry.deck for entry in entries} <= {(), ONE}
