"""Look-alikes, piles of accents, and the names that an operator forbids or locks."""

from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from kosynka.players import names, usernames
from kosynka.players.models import ForbiddenName, Player
from tests.clients import PASSWORD, LocalApi, RemoteApi, race


def rename(api, username):
    return api.call("PATCH", "me/", {"username": username})


def register(api, username):
    return api.post("auth/register/", {"username": username, "password": PASSWORD})


@pytest.mark.parametrize(
    ("taken", "alike"),
    [
        ("masha", "m\u0430sha"),
        ("masha", "M\u0410SHA"),
        ("masha", "\u041casha"),
        ("masha", "rnasha"),
        ("Саша", "Ca\u0448a"),
        ("Саша", "ca\u0448a"),
        ("маша", "M\u0430\u0448\u0430"),
        ("Ivan", "iv\u0430n"),
        ("Ivan", "lvan"),
        ("Bill", "BiII"),
        ("Olga", "0lga"),
        ("Nick", "\u039dick"),
        ("Алёна", "Ал\xebна"),
    ],
)
def test_a_look_alike_is_taken(api, visitor, taken, alike):
    holder = LocalApi().register(taken)
    register(visitor, alike).problem(409, "username_taken")
    rename(api, alike).problem(409, "username_taken")
    rename(holder, alike).ok()
    rename(api, taken).problem(409, "username_taken")


def test_names_that_only_resemble_each_other_are_not(db):
    distinct = "masha Маша Даша Саша sasha Алёна Алена Андрей Андреи lia ila ivan inan José Jose"
    for name in distinct.split():
        LocalApi().register(name)


def test_look_alikes_from_before_keep_their_names_and_guard_them(db, visitor):
    old = ["masha", "m\u0430sha", "z" + "\u0301" * 29]
    Player.objects.bulk_create(
        Player(username=name, username_key=usernames.key_of(name), is_banned=name == "masha")
        for name in old
    )
    migration = import_module("kosynka.players.migrations.0003_fill_names_and_bans")
    migration.fill(apps, SimpleNamespace(connection=connection))
    assert Player.objects.get(banned_by_operator=True).display_name == "masha"
    for player in Player.objects.exclude(username=old[2]):
        player.clean()
        names.rename(player, player.username.upper())
    register(visitor, "mash\u0430").problem(409, "username_taken")


def test_of_look_alikes_at_once_one_gets_the_name(server):
    spellings = ["paco", "\u0440aco", "p\u0430co", "pa\u0441o", "pac\u043e", "pac0"]
    guests = [RemoteApi(server.url).sign_in() for _ in spellings]
    for suffix in "789":
        calls = [
            lambda guest=guest, name=name + suffix: rename(guest, name)
            for guest, name in zip(guests, spellings, strict=True)
        ]
        assert Counter(reply.status for reply in race(*calls)) == {200: 1, 409: 5}


@pytest.mark.parametrize(
    "name", ["z" + "\u0301" * 29, "áb\u0301\u0301", "z\u0300\u0301\u0302\u0303\u0304"]
)
def test_piles_of_accents_are_refused(api, name):
    assert "accents" in rename(api, name).problem(400, "invalid")["errors"]["username"][0]


@pytest.mark.parametrize("name", ["Nguyễn", "ကျော်", "བསྒྲུབས", "น้ำผึ้ง", "مُحَمَّد", "ᾄδω", "שָׁלוֹם"])
def test_scripts_keep_the_marks_that_they_need(api, name):
    rename(api, name).ok()


def test_forbidden_names_and_their_look_alikes(api, visitor):
    holder = LocalApi().register("admin")
    ForbiddenName.objects.create(name="Support")
    ForbiddenName.objects.create(name="admin", anywhere=True)
    for name in ("support", "SUPP0RT", "s.u-p_port", "the_\u0430dmin7"):
        assert "not allowed" in rename(api, name).problem(400, "invalid")["detail"]
        register(visitor, name).problem(400, "invalid")
    rename(api, "supporter").ok()
    rename(holder, "admin").ok()
    names.rename(Player.objects.get(username="supporter"), "support", by_operator=True)


def test_a_locked_name_is_changed_only_by_an_operator_and_old_ones_are_kept(api, monkeypatch):
    monkeypatch.setattr(names, "FORMER_NAMES_KEPT", 2)
    rename(api, "first").ok(), rename(api, "Грубиян").ok()
    player = Player.objects.get()
    Player.objects.update(is_name_locked=True)
    names.rename(player, "polite", by_operator=True)
    rename(api, "Грубиян").problem(403, "forbidden")
    register(api, "Грубиян").problem(403, "forbidden")
    api.register("polite")
    former = api.get("me/export/").ok()["former_names"]
    assert [each["username"] for each in former] == ["Грубиян", "first"]
    Player.objects.update(is_name_locked=False)
    rename(api, "third").ok()


def test_the_search_key_ignores_case_and_accents(portal):
    LocalApi().register("Алёна")
    portal.acting_as("1", display_name="АЛЁНА Ким")
    assert Player.objects.filter(search_key__contains=usernames.search_key_of("алена")).count() == 2


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී"])
def test_a_joiner_may_be_written_but_makes_no_new_name(db, name):
    assert LocalApi().register(name).player["username"] == name
    plain = {"username": name.replace("\u200c", "").replace("\u200d", ""), "password": PASSWORD}
    LocalApi().post("auth/register/", plain).problem(409, "username_taken")
    LocalApi().post("auth/login/", plain).ok()


@pytest.mark.parametrize("name", ["ma\u200csha", "علی\u200c", "علی\u200c\u200cرضا"])
def test_a_joiner_is_refused_where_no_script_needs_it(visitor, name):
    visitor.post("auth/register/", {"username": name, "password": PASSWORD}).problem(400, "invalid")


def test_a_direction_mark_is_dropped_from_a_username(db):
    assert LocalApi().register("דוד\u200f").player["username"] == "דוד"
