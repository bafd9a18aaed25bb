import pytest

from games.rules import ALL_CARDS, UnreadableError, format_deck, parse_deal, parse_deck
from games.rules.formats.deal_numbers import SCHEMES
from tests.data import rows

INPUTS = {row["name"]: row for row in rows("inputs")}


@pytest.mark.parametrize(
    "row", rows("numbered"), ids=lambda row: f"{row['scheme']}:{row['number']}"
)
def test_a_number_gives_the_deal_that_its_program_does(row):
    assert format_deck(parse_deck(f"{row['scheme']}:{row['number']}")) == row["deck"]


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("https://greenfelt.net/klondike3?game=815", "greenfelt:815"),
        ("greenfelt.net/klondike?x=1&game=815#top", "greenfelt:815"),
        ("Green Felt: 283,409,412", "greenfelt:283409412"),
        ("Game: 6330 # a long one", "klondike-solver:6330"),
        ('"PySolFC:MS100000"', "pysolfc:ms100000"),
        ("pysolfc:#12345-67890-12345-67890", "pysolfc:12345678901234567890"),
        ("pysolfc:ms24", "pysolfc:24"),
    ],
)
def test_other_ways_to_write_a_number(text, plainly):
    assert parse_deck(text) == parse_deck(plainly)


@pytest.mark.parametrize("name", SCHEMES)
def test_a_number_out_of_range_is_refused_with_the_range(name):
    least, most, _ = SCHEMES[name]
    assert parse_deck(f"{name}:{least}") != parse_deck(f"{name}:{most}")
    for number in (least - 1, most + 1, "1.5", "1-100", "1024,2048", "", "x", "9" * 100):
        with pytest.raises(UnreadableError, match=f"{name}:{least} … {most}"):
            parse_deck(f"{name}:{number}")


@pytest.mark.parametrize("text", ["24", "freecell:24", "Deal: 24"])
def test_a_number_with_no_known_scheme_gets_the_list_of_them(text):
    with pytest.raises(UnreadableError) as error:
        parse_deck(text)
    assert all(f"{name}:24" in str(error.value) for name in SCHEMES)


@pytest.mark.parametrize(
    ("text", "draw", "passes", "number"),
    [
        ("https://greenfelt.net/klondike3?game=90", 3, None, "greenfelt:90"),
        ("greenfelt.net/klondike/?game=90", 1, None, "greenfelt:90"),
        ("Green Felt: 1,090 # hard", None, None, "greenfelt:1090"),
        ("PySol:MS007", None, None, "pysolfc:ms7"),
        ('{"deck": "kpat:24", "draw": 3, "passes": 2}', 3, 2, "kpatience:24"),
        ('{"deck": "greenfelt.net/klondike3?game=9", "draw": 1}', 1, None, "greenfelt:9"),
        (INPUTS["draw-three-save-in-api.kpat"]["text"], 3, None, "kpatience:4242"),
        (INPUTS["saved-state.kpat"]["text"], 3, None, "kpatience:4242"),
        ("<dealer number='5' id='13'/>", 3, None, "kpatience:5"),
        ('<dealer id="0" options="1" number="5">', 1, None, "kpatience:5"),
    ],
)
def test_a_deal_gives_the_rules_and_the_number_that_it_names(text, draw, passes, number):
    assert parse_deal(text) == (parse_deck(number), draw, passes, number)


def test_a_list_of_cards_names_nothing():
    assert parse_deal(format_deck(ALL_CARDS)) == (ALL_CARDS, None, None, None)


def test_an_older_save_of_another_game_is_refused():
    with pytest.raises(UnreadableError, match="not a game of Klondike"):
        parse_deal('<dealer id="3" options="1" number="5">')
