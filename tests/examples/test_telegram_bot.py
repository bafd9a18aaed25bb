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
    refreshed = telegram.press(ivan, dealt, "Колода", answers=2)  # an old button
    assert (refreshed["file"], refreshed["reply_markup"]) == (drawn["file"], drawn["reply_markup"])
    assert telegram.press(person(11, "Other"), drawn, "Колода")["text"] == "You have no such game."
    assert telegram.press(ivan, drawn, "Подсказка")["show_alert"] == "true"
    assert telegram.press(ivan, drawn, "Отменить", answers=2)["file"] == dealt["file"]
    (game,) = games_of(key, ivan)
    assert (game["moves"], game["undos"]) == (0, 1)


def test_a_message_delivered_twice_acts_once(telegram, key):
    user = person(20, "Twice")
    for text in ("/new", "draw"):
        message = telegram.written(user, text)
        first, second = (telegram.deliver(message=message)[0][1] for _ in range(2))
        assert first["reply_markup"] == second["reply_markup"]
    assert [game["moves"] for game in games_of(key, user)] == [1]


def test_after_telegrams_429_the_picture_catches_up(telegram, key):
    user = person(21, "Flooded")
    dealt = telegram.say(user, "/new")
    telegram.refuse_once.add("editMessageMedia")
    drawn = telegram.press(user, dealt, "Draw", answers=2)
    telegram.press(user, drawn, "Draw", answers=2)
    assert [game["moves"] for game in games_of(key, user)] == [2]


def test_help_and_a_start_with_any_words_end_no_game(telegram, key):
    user = person(22, "Curious")
    assert "/contest" in telegram.say(user, "/help")["text"]
    assert "file" in telegram.say(user, "/start promo")
    drawn = telegram.say(user, "draw")
    assert telegram.say(user, "/start promo")["file"] == drawn["file"]


def test_chatter_and_other_bots_commands_get_no_answer(telegram, key):
    user = person(23, "Chatty")
    reply = {"reply_to_message": telegram.written(person(24, "Friend"), "hello", CHAT)}
    for text, fields in [("draw", {}), ("/new@other_bot", {}), ("/roll", {}), ("7h", reply)]:
        telegram.deliver(0, message=telegram.written(user, text, CHAT, **fields))
    assert "/contest" in telegram.say(person(24, "Friend"), "/Help@Klondike_Bot", CHAT)["text"]
    key.get("app/players/tg:23/").problem(404, "unknown_player")


def test_a_reply_moves_only_in_the_game_of_its_picture(telegram, key):
    owner, adviser = person(50, "Owner"), person(51, "Adviser")
    picture, _own = (telegram.say(user, "/new", CHAT) for user in (owner, adviser))
    assert "no such game" in telegram.reply_to_a_picture(adviser, "draw", CHAT, picture)["text"]
    assert "file" in telegram.reply_to_a_picture(owner, "draw", CHAT, picture)
    assert [games_of(key, user)[0]["moves"] for user in (owner, adviser)] == [1, 0]


def test_an_anonymous_admin_is_asked_for_their_own_name(telegram, key):
    anonymous, group = person(1087968824, "Group"), {"id": CHAT, "type": "supergroup"}
    assert "own name" in telegram.say(anonymous, "/new", CHAT, sender_chat=group)["text"]
    key.get("app/players/tg:1087968824/").problem(404, "unknown_player")


@pytest.mark.parametrize(("number", "name"), [(25, "Family 👨\u200d👩\u200d👧"), (26, "\u3164")])
def test_emoji_stay_whole_and_an_invisible_name_is_replaced(telegram, key, number, name):
    assert "file" in telegram.say(person(number, name), "/new")
    player = key.get(f"app/players/tg:{number}/").ok()
    assert player["display_name"] == (name if number == 25 else player["username"])


def test_a_group_follows_its_chats_new_number_and_its_leavers(telegram, key):
    stays, leaves = person(27, "Stays"), person(28, "Leaves")
    for user in (stays, leaves):
        telegram.say(user, "/help", -7)
    telegram.deliver(0, message=telegram.message(-7, migrate_to_chat_id=-1007))
    telegram.deliver(0, message=telegram.message(-1007, left_chat_member=leaves))
    telegram.say(stays, "/help")
    members = key.get("app/groups/tg:-1007/players/").ok()["results"]
    assert [member["external_id"] for member in members] == ["tg:27"]


def test_a_newcomer_to_a_full_group_still_plays(telegram, key, server):
    fill = """
from kosynka.players.models import Application, Membership, Player
world = Application.objects.filter(players__external_id="tg:29").get()
names = [f"filler{n}" for n in range(999)]
made = Player.objects.bulk_create(
    Player(application=world, external_id=name, username=name, username_key=name) for name in names
)
Membership.objects.bulk_create(Membership(application=world, group="tg:-9", player=p) for p in made)
"""
    telegram.say(person(29, "First"), "/help", -9)
    server.run("shell", "-c", fill, check=True)
    assert "file" in telegram.say(person(19, "Late"), "/new", -9)
    assert telegram.say(person(19, "Late"), "/top", -9)["text"] == "Nobody yet."
    key.call("PUT", "app/groups/tg:-9/players/tg:19/").problem(409, "group_full")


def test_a_win_is_on_its_chats_top_and_on_no_other(telegram, key):
    masha = person(30, "<b>Маша</b>🌸")
    assert telegram.say(masha, "/top@klondike_bot", CHAT)["text"] == "Nobody yet."
    one_tap_from_a_win(key, "tg:30")
    won = telegram.press(masha, telegram.reply_to_a_picture(masha, "draw", CHAT), "Collect", 2)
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
    assert "file" not in telegram.reply_to_a_picture(first, "draw", CHAT)  # others would see it
    assert "file" in telegram.say(first, "draw")
    table = telegram.press(second, invitation, "Table", answers=2)
    assert table["text"] == "1. First: 0\n1. Second: 0"
