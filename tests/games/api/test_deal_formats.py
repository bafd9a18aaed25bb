import json

import pytest

from games.rules import ALL_CARDS, format_deck
from tests.games.rules.writing import DIGITS, PYSOL, SOLVITAIRE


@pytest.mark.parametrize("text", [DIGITS, PYSOL, SOLVITAIRE], ids=["digits", "pysol", "json"])
def test_the_deck_field_reads_other_programs_deals(api, text):
    assert api.deal(deck=text)["deal"]["deck"] == format_deck(ALL_CARDS)


@pytest.mark.parametrize(("language", "words"), [("en", "in progress"), ("ru", "начатая игра")])
def test_a_game_in_progress_is_refused_in_the_players_language(api, language, words):
    body = {"deck": PYSOL.replace("<9C>", "9C")}
    reply = api.post("games/", body, headers={"Accept-Language": language})
    reply.problem(400, "invalid")
    assert words in reply.json["errors"]["deck"][0]


GREEN_FELT = "https://greenfelt.net/klondike3?game=90"


@pytest.mark.parametrize(
    ("fields", "draw", "passes"),
    [
        ({}, 3, 2),
        ({"draw": None}, 3, 2),
        ({"draw": 1}, 1, 2),
        ({"passes": None}, 3, None),
        ({"passes": 1}, 3, 1),
        ({"scoring": "vegas"}, 3, 3),
    ],
    ids=str,
)
def test_a_decks_own_rules_are_the_defaults(api, fields, draw, passes):
    deck = json.dumps({"deck": format_deck(ALL_CARDS), "draw": 3, "passes": 2})
    game = api.deal(deck=deck, **fields)
    assert (game["draw"], game["passes"], game["deal"]["number"]) == (draw, passes, None)


def test_a_numbered_deal_keeps_its_number(api):
    assert api.deal(deck="kpatience:24")["deal"]["number"] == "kpatience:24"
    assert api.get("games/").ok()["results"][0]["deal"]["number"] == "kpatience:24"


def test_a_deck_can_be_read_before_it_is_dealt(api):
    read = api.post("decks/read/", {"deck": GREEN_FELT}).ok()
    assert (read["draw"], read["passes"], api.get("games/").ok()["results"]) == (3, None, [])
    game = api.deal(deck=GREEN_FELT)
    assert (game["draw"], game["deal"]["number"]) == (3, read["number"])
    for body in ({}, {"deck": None}, {"deck": "AS"}):
        assert list(api.post("decks/read/", body).problem(400, "invalid")["errors"]) == ["deck"]
