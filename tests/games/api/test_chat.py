"""The table as text and as a picture, and typed moves."""

from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image

from games.rules import format_deck, parse_deck
from kosynka.http.limits.concurrency import expensive
from tests.clients import LocalApi
from tests.data import rows

ROW = rows("solved")[0]
RUSSIAN = {"Accept-Language": "ru"}


def picture(api, game, query="", **headers):
    path = f"/api/v1/games/{game['id']}/board.png{query}"
    return api.client.get(path, headers={"Authorization": f"Bearer {api.token}", **headers})


def test_the_table_as_text_follows_the_language(api):
    game = api.deal(deck=ROW["deck"], scoring="vegas")
    path = f"games/{game['id']}/board.txt"
    english, russian = api.get(path, {"Accept": "text/plain"}), api.get(path + "/", RUSSIAN)
    assert (english.status, english.headers["Content-Type"]) == (200, "text/plain; charset=utf-8")
    assert "52" in english.text
    assert russian.status == 200
    assert russian.text != english.text
    LocalApi().sign_in().get(path, {"Accept": "text/plain"}).problem(404, "not_found")


def test_a_crowd_of_heavy_requests_refuses_no_picture_and_no_deal(api):
    with ExitStack() as crowd:
        for number in range(6):
            crowd.enter_context(expensive(number))
        assert picture(api, api.deal(kind="winnable", passes=3)).status_code == 200
        api.post("contests/", {"rounds": 2}).ok(201)


def test_the_picture_has_the_width_that_was_asked_for(api):
    game = api.deal()
    for query, width in (("", 800), ("?width=320", 320)):
        reply = picture(api, game, query, Accept="image/png")
        assert reply["Content-Type"] == "image/png"
        assert Image.open(BytesIO(reply.content)).width == width
    for query in ("?width=319", "?width=1601", "?width=wide"):
        api.get(f"games/{game['id']}/board.png{query}").problem(400, "invalid")


def test_neither_depends_on_a_hidden_card(api):
    deck, seen = list(parse_deck(ROW["deck"])), []
    for _ in range(2):
        game = api.deal(deck=format_deck(deck))
        seen.append((api.get(f"games/{game['id']}/board.txt").text, picture(api, game).content))
        deck[1], deck[28] = deck[28], deck[1]
    assert seen[0] == seen[1]


@pytest.mark.parametrize("headers", [{}, RUSSIAN], ids=["en", "ru"])
def test_a_hint_names_the_place_and_its_text_makes_its_move(api, headers):
    game, columns = api.deal(deck=ROW["deck"], draw=ROW["draw"]), 0
    for _ in range(15):
        hint = api.post(f"games/{game['id']}/hint/", None, headers).ok()
        [step] = api.act(game, "move", {"text": hint["text"].upper()}).ok()["steps"]
        assert (step["from"], step["to"]) == (hint["move"]["from"], hint["move"]["to"])
        if step["to"].startswith("t"):
            assert f"{'столбец' if headers else 'column'} {step['to'][1]}" in hint["message"]
            columns += 1
    assert columns


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"text": "go on"}, "text"),
        ({"text": ""}, "text"),
        ({"text": "T♥"}, "text"),
        ({"text": 3}, "text"),
        ({"text": "draw", "card": "7H"}, "text"),
        ({"card": "7ч"}, "card"),
    ],
)
def test_what_cannot_be_read_is_refused(api, body, field):
    assert list(api.act(api.deal(), "move", body).problem(400, "invalid")["errors"]) == [field]


@pytest.mark.parametrize("moves", [["draw"], "draw", [None], [[]], [{}] * 1001, None])
def test_a_list_of_wrong_moves_is_refused_wholly_in_russian(api, moves):
    path = f"games/{api.deal()['id']}/moves/"
    [message] = api.post(path, {"moves": moves}, RUSSIAN).problem(400, "invalid")["errors"]["moves"]
    message = message.replace('{"from": "stock"}', "")
    assert not any(letter.isascii() and letter.isalpha() for letter in message), message
