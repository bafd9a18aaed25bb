import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session

from games.models import Game
from kosynka.players import deletion
from kosynka.players.applications.groups import add_to_group
from kosynka.players.applications.players import put_player
from kosynka.players.applications.services import create_application
from kosynka.players.models import Application, Player
from tests.clients import LocalApi
from tests.operators import (
    APPLICATIONS,
    BOARDS,
    GAMES,
    HISTORY,
    PLAYERS,
    Operator,
    buttons,
    external,
    history,
    messages,
    page_of,
)
from tests.stats.results import give_up, newcomer, win


def status_with(key):
    return LocalApi().get("app/", {"Authorization": f"Bearer {key}"}).status


def key_on(page):
    (key,) = re.findall(r'id="new-key">(.*?)<', page.text)
    return key


@pytest.fixture
def portal(db):
    return create_application("Portal", ["https://portal.example"])


def test_a_new_applications_key_is_shown_once_and_stored_nowhere(root):
    form = {"name": "Портал", "origins": " https://A.example/ ,\r\nhttp://localhost:3000\r\n"}
    page = root.post(f"{APPLICATIONS}add/", form, follow=True)
    key, application = key_on(page), Application.objects.get()
    assert application.origins == ["https://a.example", "http://localhost:3000"]
    assert status_with(key) == 200
    assert key not in root.open(page_of(application)).text
    assert key not in str(
        [*LogEntry.objects.values(), *map(Session.get_decoded, Session.objects.all())]
    )


def test_a_bad_origin_is_named(root, portal):
    page = root.save(root.open(page_of(portal[0])), origins="https://a.example/game")
    assert "“https://a.example/game” is not an origin" in page.text
    assert Application.objects.get().origins == ["https://portal.example"]


def test_an_old_page_neither_enables_nor_brings_an_origin_back(root, portal):
    old = root.open(page_of(portal[0]))
    root.save(root.open(page_of(portal[0])), origins="")
    root.press(APPLICATIONS, portal[0], "disable")
    root.save(old, name="Gate")
    assert list(Application.objects.values_list("name", "origins", "is_disabled")) == [
        ("Gate", [], True)
    ]


def test_changing_keys_with_no_gap(root, portal):
    application, old = portal
    revoke = page_of(application, f"keys/{application.keys.get().pk}/revoke")
    new = key_on(root.post(page_of(application, "keys"), follow=True))
    assert "refused at once" in root.open(revoke).text
    assert (status_with(old), status_with(new)) == (200, 200)
    root.post(revoke, {"post": "yes"}, follow=True)
    assert (status_with(old), status_with(new)) == (401, 200)
    assert messages(root.post(revoke, {"post": "yes"}, follow=True)) == [
        "That key has been revoked already."
    ]
    assert history(root, application) == [f"Key made: {new[:8]}…", f"Key revoked: {old[:8]}…"]


def test_disabling_and_enabling(root, portal):
    application, key = portal
    assert buttons(root.press(APPLICATIONS, application, "disable")) == ["enable"]
    assert status_with(key) == 401
    root.act(APPLICATIONS, "enable", application)
    assert status_with(key) == 200


def test_looking_gives_no_key(portal):
    application, viewer = portal[0], Operator("vera", "view_application")
    page = viewer.open(page_of(application))
    assert "https://portal.example" in page.text
    assert "/keys/" not in page.text
    for view in ("keys", f"keys/{application.keys.get().pk}/revoke", "rule/disable", "delete"):
        assert viewer.post(page_of(application, view), {"post": "yes"}).status_code == 403
    assert application.keys.count() == 1


def test_its_use(root, portal):
    application, key = portal
    ivan, olga = external("Иван", "1", application), external("Ольга", "2", application)
    win(ivan), give_up(olga), win(newcomer("masha")), win(external("Чужой"))
    add_to_group(application, "chat:1", ivan)
    status_with(key)
    row = next(row for row in root.listed(APPLICATIONS) if row == application)
    assert (row.player_count, row.recent_games) == (2, 2)
    assert row.last_used_at
    assert 'id="played">2<' in root.open(page_of(application)).text
    assert set(root.listed(PLAYERS, world=application.id)) == {ivan, olga}
    assert root.listed(PLAYERS, world=application.id, group="chat:1") == [ivan]
    assert root.listed(PLAYERS, q="2", world=application.id) == [olga]


def test_deleting_takes_its_world_and_needs_the_rights_to_that(root, portal):
    application, key = portal
    win(external("Иван", application=application))
    stays = win(newcomer("masha"))
    refused = Operator("vera", "delete_application").post(
        page_of(application, "delete"), {"post": 1}
    )
    assert (refused.status_code, "“Players: delete”" in refused.text) == (403, True)
    question = root.open(page_of(application, "delete")).text
    assert "Players: 1" in question
    assert "Games: 1" in question
    root.post(page_of(application, "delete"), {"post": "yes"})
    assert status_with(key) == 401
    assert not Application.everyone.all()
    assert list(Game.objects.all()) == [stays]


def test_a_large_one_is_left_to_cleanup(root, portal, monkeypatch):
    monkeypatch.setattr(deletion, "ERASING_SECONDS", -1)
    win(external("Иван", application=portal[0]))
    page = root.act(APPLICATIONS, "delete_selected", portal[0], post="yes")
    assert "kosynka cleanup" in messages(page)[0]
    assert status_with(portal[1]) == 401
    for path in ("/admin/", PLAYERS, GAMES, APPLICATIONS):
        root.open(path)


def test_its_player_gets_no_password_name_or_role(root):
    player = external("Иван")
    assert root.get(page_of(player, "password")).status_code == 403
    root.post(page_of(player), {"username": "ivan", "is_staff": "on"})
    assert Player.objects.filter(username=player.username, is_staff=False).exists()


def test_an_operators_ban_stands_beside_the_applications(root):
    player = external("Иван")
    put_player(player.application, "1", banned=True)
    page = root.open(page_of(player))
    assert "banned by the application" in page.text
    assert buttons(page) == ["ban", "revoke_tokens"]
    assert messages(root.press(PLAYERS, player, "ban")) == ["Banned: 1."]
    root.press(PLAYERS, player, "unban")
    assert Player.objects.get(pk=player.pk).is_banned


def test_names_stay_text_on_every_page(root):
    name = "<img src=x onerror=\"'{{7}}%s"
    application = create_application(name)[0]
    game = win(external(name, application=application))
    world = f"?world={application.id}"
    root.press(PLAYERS, game.player, "revoke_tokens")
    root.press(APPLICATIONS, application, "disable")
    pages = [f"/admin/{world}", f"{BOARDS}{world}", PLAYERS, APPLICATIONS, HISTORY]
    pages += [f"{GAMES}?player__id__exact={game.player_id}", page_of(game)]
    for row in (game.player, application):
        pages += [page_of(row, view) for view in ("change", "history", "delete")]
    for path in pages:
        text = root.open(path).text
        assert "&lt;img" in text, path
        assert "<img src=x" not in text, path


def nonce_on(page):
    return re.findall(r'name="_nonce" value="(.*?)"', page.text)[0]


def test_a_double_tap_makes_one_application_and_shows_its_key(root):
    form = {"name": "Portal", "_nonce": nonce_on(root.open(f"{APPLICATIONS}add/"))}
    root.post(f"{APPLICATIONS}add/", form)
    key = key_on(root.post(f"{APPLICATIONS}add/", form, follow=True))
    assert (Application.objects.get().keys.count(), status_with(key)) == (1, 200)
    after_going_back = root.post(f"{APPLICATIONS}add/", form | {"name": "Bot"}, follow=True)
    assert (key_on(after_going_back) != key, Application.objects.count()) == (True, 2)


def test_a_double_tap_makes_one_key_and_saves_the_edits(root, portal):
    application = portal[0]
    page = root.open(page_of(application))
    press = {"name": "Gate", "_new_key": "", "_nonce": nonce_on(page)}
    (key,) = {key_on(root.save(page, **press)) for _ in range(2)}
    assert (application.keys.count(), status_with(key)) == (2, 200)
    assert history(root, application) == ["Changed Name.", f"Key made: {key[:8]}…"]
    root.post(page_of(application, f"keys/{application.keys.last().pk}/revoke"), {"post": "yes"})
    assert key_on(root.save(page, **press)) != key
    assert status_with(key) == 401


def test_last_used_outlives_the_key(root, portal, clock):
    application, key = portal
    status_with(key)
    root.post(page_of(application, f"keys/{application.keys.get().pk}/revoke"), {"post": "yes"})
    assert 'field-last_used">2026-12-24 10:00:00' in root.open(APPLICATIONS).text


def test_applications_of_one_name_are_told_apart(root, portal):
    assert "has that name" in root.post(f"{APPLICATIONS}add/", {"name": "Portal"}).text
    twins = portal[0], create_application("Portal")[0]
    for twin in twins:
        win(external("Иван", application=twin))
    for twin in twins:
        for path in (APPLICATIONS, PLAYERS, GAMES, BOARDS, page_of(twin, "delete")):
            assert f"Portal ({twin.id.hex[:8]})" in root.open(path).text, path
    root.save(root.open(page_of(twins[0])), time_zone="Asia/Vladivostok")
    answer = LocalApi().get("app/", {"Authorization": f"Bearer {portal[1]}"}).ok()
    assert (answer["name"], answer["time_zone"]) == ("Portal", "Asia/Vladivostok")
