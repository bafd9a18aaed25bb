from collections import Counter
from urllib.parse import quote

import pytest

from kosynka.players import bans
from kosynka.players.models import Player
from tests.applications import RemoteApplication
from tests.clients import PASSWORD, race

IVAN = "app/players/tg:1042/"


def test_a_player_is_made_once_and_what_is_left_out_stays(portal):
    made = portal.put(IVAN, {"display_name": "Иван Петров"}).ok(201)
    assert made == {
        "id": made["id"],
        "username": made["username"],
        "display_name": "Иван Петров",
        "external_id": "tg:1042",
        "banned": False,
        "foresight": None,
        "guest": False,
        "joined_at": made["joined_at"],
    }
    assert portal.put(IVAN).ok() == portal.get(IVAN).ok() == made
    assert portal.put(IVAN, {"banned": True}).ok() == made | {"banned": True}
    changed = portal.put(IVAN, {"display_name": "Ваня", "banned": None}).ok()
    assert changed == portal.get(IVAN).ok() == made | {"banned": True, "display_name": "Ваня"}


def test_without_a_display_name_the_external_id_stays_private(portal):
    made = portal.put("app/players/ivan@example.org/").ok(201)
    assert made["display_name"] == made["username"]
    assert "ivan" not in made["username"]


@pytest.mark.parametrize(
    "name", ["Маша🌸", "👩‍👩‍👧", "я", "я" * 64, "<b>=1+1</b>", "علی‌رضا", "ﷺ" * 64]
)
def test_a_display_name_is_kept_as_it_is_and_need_not_be_unique(portal, name):
    for external_id in ("a", "A"):
        assert (
            portal.acting_as(external_id, display_name=name).get("me/").ok()["display_name"] == name
        )
    assert Player.objects.count() == 2


@pytest.mark.parametrize(
    "name",
    ["", "  ", "я" * 65, "a\nb", "a\n", "\u202eabc", "a\u2066b", "\x85", [], True],
)
def test_display_names_that_are_refused(portal, name):
    errors = portal.put(IVAN, {"display_name": name}).problem(400, "invalid")["errors"]
    assert list(errors) == ["display_name"]
    assert not Player.objects.exists()


@pytest.mark.parametrize("external_id", ["7", "a" * 128, "A-z_0.9:@", ".a", "-100"])
def test_external_ids(portal, external_id):
    assert portal.acting_as(external_id).get("me/").ok()["external_id"] == external_id


@pytest.mark.parametrize("external_id", ["a" * 129, "...", "иван", "a b", "a\n", "a\0", "a,b"])
def test_external_ids_that_are_refused(portal, external_id):
    reply = portal.put(f"app/players/{quote(external_id)}/")
    assert list(reply.problem(400, "invalid")["errors"]) == ["external_id"]


def test_the_list_is_paged_newest_first(portal, clock):
    for external_id in "abcde":
        clock.advance(seconds=external_id != "c")
        portal.acting_as(external_id)
    seen, url = [], "app/players/?limit=2"
    while url:
        answer = portal.get(url).ok()
        seen, url = seen + [row["external_id"] for row in answer["results"]], answer["next"]
    assert "".join(seen) in ("edcba", "edbca")


def test_only_the_key_learns_the_private_fields(portal):
    for client, is_told in [(portal.acting_as("a"), True), (portal.browser_of("a"), False)]:
        for player in (
            client.get("me/").ok(),
            client.get("me/stats/").ok()["player"],
            client.get("me/export/").ok()["player"],
        ):
            assert ("external_id" in player) == ("banned" in player) == is_told
    assert portal.browser_of("a").get("me/").ok()["application"] == str(portal.application.id)


def test_neither_ban_lifts_the_other(portal):
    ivan = portal.acting_as("tg:1042", banned=True)
    assert "application" in ivan.get("me/").problem(403, "banned")["detail"]
    bans.set_banned(Player.objects.get(), True)
    assert not portal.put(IVAN, {"banned": False}).ok()["banned"]
    assert "operator" in ivan.get("me/").problem(403, "banned")["detail"]
    portal.put(IVAN, {"banned": True}).ok()
    bans.set_banned(Player.objects.get(), False)
    portal.browser_of("tg:1042").get("me/").problem(403, "banned")
    portal.put(IVAN, {"banned": False}).ok()
    ivan.deal()


def test_a_deleted_player_takes_everything_and_frees_the_id(portal):
    ivan, browser = portal.acting_as("tg:1042"), portal.browser_of("tg:1042")
    game = ivan.play(ivan.deal(), "draw")
    portal.put("app/groups/chat/players/tg:1042/").ok(204)
    portal.delete(IVAN).ok(204)
    for reply in (portal.delete(IVAN), portal.get(IVAN), ivan.get("me/")):
        reply.problem(404, "unknown_player")
    assert portal.put(IVAN).ok(201)["id"] != ivan.player["id"]
    browser.get("me/").problem(401, "unauthenticated")
    ivan.get(f"games/{game['id']}/").problem(404, "not_found")
    portal.get("app/groups/chat/players/").problem(404, "not_found")


def test_the_account_is_the_applications_to_manage(portal, visitor):
    change = {"old_password": PASSWORD, "new_password": "a black jack below"}
    for client in (portal.acting_as("a"), portal.browser_of("a")):
        client.call("PATCH", "me/", {"username": "masha"}).problem(403, "forbidden")
        client.post("me/password/", change).problem(403, "forbidden")
        client.post("me/delete/").problem(403, "forbidden")
    player = Player.objects.get()
    player.set_password(PASSWORD)
    player.save()
    login = {"username": player.username, "password": PASSWORD}
    visitor.post("auth/login/", login).problem(401, "bad_credentials")


def test_requests_at_once_make_one_player_and_delete_them_once(server):
    portal = RemoteApplication(server)
    for number in range(5):
        path = f"app/players/{number}/"
        made = race(*[lambda path=path: portal.put(path, {"display_name": "Иван"})] * 6)
        assert Counter(reply.status for reply in made) == {201: 1, 200: 5}
        assert len({reply.json["id"] for reply in made}) == 1
    assert len(portal.get("app/players/").ok()["results"]) == 5
    gone = race(*[lambda: portal.delete("app/players/0/")] * 4)
    assert Counter(reply.status for reply in gone) == {204: 1, 404: 3}


def test_the_key_exports_a_player_even_if_they_are_banned(portal, clock):
    ivan = portal.acting_as("ivan")
    ivan.play(ivan.deal(), "draw")
    assert portal.get("app/players/ivan/export/").ok() == ivan.get("me/export/").ok()
    portal.put("app/players/ivan/", {"banned": True}).ok()
    assert len(portal.get("app/players/ivan/export/").ok()["games"]) == 1
    portal.get("app/players/olga/export/").problem(404, "unknown_player")


@pytest.mark.parametrize("name", ["\u2800", "\u3164", "\u200b", " \u200f\ufe0f\u115f\U000e0041 "])
def test_an_invisible_name_is_refused(portal, name):
    for path, field in (("app/players/ivan/", "display_name"), ("contests/", "name")):
        reply = portal.call("POST" if field == "name" else "PUT", path, {field: name})
        assert "visible" in reply.problem(400, "invalid")["errors"][field][0]


@pytest.mark.parametrize("name", ["דוד!\u200f", "⠁⠀⠃", "\U0001fae9", "👩\u200d🚀"])
def test_a_name_may_hold_invisible_characters_beside_visible_ones(portal, name):
    assert portal.acting_as("ivan", display_name=name).player["display_name"] == name


def test_foresight_counts_a_round_that_was_left_at_the_close(portal, clock):
    ivan = portal.acting_as("ivan")
    contest = portal.post("contests/", {"kind": "random"}).ok(201)["id"]
    ivan.play(ivan.post(f"contests/{contest}/games/", {"round": 1}).ok(201), "draw")
    assert portal.get("app/players/ivan/").ok()["foresight"] is None
    clock.advance(days=40)
    assert portal.get("app/players/ivan/").ok()["foresight"]["games"] == 1
