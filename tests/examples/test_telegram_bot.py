import json
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.examples.bot_api import running_bot_api
from tests.examples.programs import application, one_tap_from_a_win, running_example

pytestmark = pytest.mark.databaseless

CHAT = -100


def person(number, name, language="en"):
    return {"id": number, "is_bot": False, "first_name": name, "language_code": language}


@pytest.fixture(scope="module")
def key(server):
    return application(server)


@pytest.fixture(scope="module")
def telegram(server, key):
    with (
        running_bot_api() as api,
        running_example("telegram_bot.py", server, key.token, BOT_TOKEN="1:x", BOT_API_URL=api.url),
    ):
        yield api


def games_of(key, user):
    return key.get("games/", {"Kosynka-Player": f"tg:{user['id']}"}).ok()["results"]


def test_typed_moves_and_buttons_play_a_game(telegram, key):
    ivan = person(10, "Иван\u202e", "ru")
    dealt = telegram.say(ivan, "/new")
    assert dealt["file"].startswith(b"\x89PNG")
    drawn = telegram.say(ivan, "колода")
    assert drawn["file"] != dealt["file"]
    assert "7ч" in telegram.say(ivan, "как дела")["text"]
    assert "версии" in telegram.press(ivan, dealt, "Колода")["text"]  # an old button
    assert telegram.press(person(11, "Other"), drawn, "Колода")["text"] == "You have no such game."
    assert telegram.press(ivan, drawn, "Подсказка")["show_alert"] == "true"
    assert telegram.press(ivan, drawn, "Отменить", answers=2)["file"] == dealt["file"]
    (game,) = games_of(key, ivan)
    assert (game["moves"], game["undos"]) == (0, 1)


def test_a_message_delivered_twice_deals_once(telegram, key):
    user = person(20, "Twice")
    message = telegram.message(20, text="/new", **{"from": user})
    first, second = (telegram.deliver(message=message)[0][1] for _ in range(2))
    assert first["reply_markup"] == second["reply_markup"]


def test_a_win_is_on_its_chats_top_and_on_no_other(telegram, key):
    masha = person(30, "<b>Маша</b>🌸")
    assert telegram.say(masha, "/top@klondike_bot", CHAT)["text"] == "Nobody yet."
    one_tap_from_a_win(key, "tg:30")
    won = telegram.press(masha, telegram.say(masha, "draw", CHAT), "Collect", answers=2)
    assert "You won!" in json.loads(won["media"])["caption"]
    top = telegram.say(person(31, "Reader"), "/top", CHAT)
    assert (top["text"], top.get("parse_mode")) == ("1. <b>Маша</b>🌸: 1", None)
    assert telegram.say(person(31, "Reader"), "/top", CHAT - 1)["text"] == "Nobody yet."


def test_a_chats_contest_is_played_in_private(telegram, key):
    first, second, stranger = person(40, "First"), person(41, "Second"), person(42, "Stranger")
    invitation = telegram.say(first, "/contest", CHAT)
    assert "one attempt" in invitation["text"]
    pictures = []
    for user in (first, second):
        link = telegram.press(user, invitation, "Play")["url"]
        start = "/start " + parse_qs(urlsplit(link).query)["start"][0]
        pictures.append(telegram.say(user, start)["file"])
    assert pictures[0] == pictures[1]
    assert "file" not in telegram.say(stranger, start)
    assert "file" not in telegram.say(first, "draw", CHAT)  # the others would see the cards
    assert "file" in telegram.say(first, "draw")
    table = telegram.press(second, invitation, "Table", answers=2)
    assert table["text"] == "1. First: 0\n1. Second: 0"
