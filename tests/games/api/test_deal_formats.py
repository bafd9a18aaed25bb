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
