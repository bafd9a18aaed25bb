from io import StringIO

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command

from kosynka.players import bans
from kosynka.players.models import Player, Token
from tests.clients import PASSWORD, LocalApi
from tests.data import rows

MASHA = {"username": "Маша", "password": PASSWORD}


def named(username):
    return {"username": username, "display_name": username}


@pytest.fixture
def masha(db):
    return LocalApi().register("Маша")


def test_a_guest_is_known_by_a_token_that_is_not_stored(api):
    assert api.get("me/").ok() == api.player
    assert api.get("me/", {"Authorization": f"token {api.token}"}).ok()["guest"]
    assert api.token[4:] not in str(list(Token.objects.values()))
    api.get("me/", {"Authorization": f"Bearer {Token.objects.get().digest}"}).problem(
        401, "unauthenticated"
    )


@pytest.mark.parametrize(
    "header", ["Bearer nope", "Bearer", "Bearer a b", "Basic YTpi", "Bearer \xff\xfe"]
)
@pytest.mark.parametrize("route", ["me/", "", "schema/", "docs/"])
def test_a_bad_token_is_refused_on_public_routes_too(visitor, route, header):
    reply = visitor.get(route, {"Authorization": header})
    reply.problem(401, "unauthenticated")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_a_guest_who_registers_keeps_games_statistics_and_token(api):
    api.play(api.deal(), "draw")
    game, token, guest = api.deal(), api.token, api.player
    api.register("masha")
    assert (api.token, api.player) == (token, guest | named("masha") | {"guest": False})
    other = LocalApi().sign_in("login", {"username": " MASHA ", "password": PASSWORD})
    assert other.get("games/current/").ok() == game
    assert other.get("me/stats/").ok()["total"]["played"] == 1


def test_registering_with_an_accounts_token_makes_another_account(masha):
    answer = masha.post("auth/register/", {"username": "petya", "password": PASSWORD}).ok(201)
    assert answer["token"] != masha.token
    assert masha.get("me/").ok()["username"] == "Маша"


@pytest.mark.parametrize("name", ["Маша", "маша", "МАША"])
def test_a_name_is_unique_in_any_case(masha, api, name):
    api.post("auth/register/", MASHA | {"username": name}).problem(409, "username_taken")
    api.call("PATCH", "me/", {"username": name}).problem(409, "username_taken")
    assert api.get("me/").ok() == api.player
    assert masha.call("PATCH", "me/", {"username": name}).ok()["username"] == name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(name, name) for name in ("ёж", "42", "a.b-c_d", "李明", "हिन्दी", "ß" * 30)]
    + [(" Андреи\u0306 ", "Андрей"), ("ｂｏｂ", "bob")],
)
def test_names_in_any_script(api, typed, stored):
    assert api.call("PATCH", "me/", {"username": typed}).ok() == api.player | named(stored)


@pytest.mark.parametrize(
    "name",
    [
        "a",
        "a" * 31,
        "_a",
        ".a",
        "a b",
        "<b>x",
        "a/b",
        "a\nb",
        "a\u200bb",
        "a\u3164",
        "a\ufe0f",
        "\u0301a",
        "🂡🂡",
        "",
        None,
    ],
)
def test_names_that_are_refused(api, name):
    assert list(api.call("PATCH", "me/", {"username": name}).problem(400, "invalid")["errors"]) == [
        "username"
    ]


@pytest.mark.parametrize("password", ["short", "password", "1234509876", "marusya12"])
def test_weak_passwords_are_refused(visitor, password):
    reply = visitor.post("auth/register/", {"username": "marusya", "password": password})
    assert list(reply.problem(400, "invalid")["errors"]) == ["password"]


def test_a_failed_login_does_not_say_which_part_was_wrong(masha, api, visitor):
    attempts = [
        {"password": PASSWORD + " "},
        {"username": "nobody"},
        {"username": api.player["username"]},
    ]
    answers = [
        visitor.post("auth/login/", MASHA | wrong).problem(401, "bad_credentials")
        for wrong in attempts
    ]
    assert answers[0] == answers[1] == answers[2]


def test_logging_out_revokes_only_that_token(masha):
    phone = LocalApi().sign_in("login", MASHA)
    phone.post("auth/logout/").ok(204)
    phone.get("me/").problem(401, "unauthenticated")
    masha.get("me/").ok()


def test_a_new_password_revokes_the_other_tokens(masha, api, visitor):
    phone, change = (
        LocalApi().sign_in("login", MASHA),
        {"old_password": PASSWORD, "new_password": "new deal tonight"},
    )
    api.post("me/password/", change).problem(403, "forbidden")
    masha.post("me/password/", change | {"old_password": "no"}).problem(401, "bad_credentials")
    assert (
        "new_password"
        in masha.post("me/password/", change | {"new_password": "123"}).problem(400, "invalid")[
            "errors"
        ]
    )
    phone.get("me/").ok()
    masha.post("me/password/", change).ok(204)
    phone.get("me/").problem(401, "unauthenticated")
    masha.get("me/").ok()
    visitor.post("auth/login/", MASHA).problem(401, "bad_credentials")
    visitor.post("auth/login/", MASHA | {"password": "new deal tonight"}).ok()


def test_a_banned_player_can_neither_play_nor_log_in(masha, visitor):
    bans.set_banned(Player.objects.get(), True)
    masha.post("games/").problem(403, "banned")
    visitor.post("auth/login/", MASHA).problem(403, "banned")
    bans.set_banned(Player.objects.get(), False)
    masha.deal()


def test_deletion_needs_the_password_and_leaves_nothing(masha):
    row = rows("solved")[0]
    masha.reach(row | {"line": row["solution"]})
    masha.play(masha.deal(), "draw")
    masha.post("me/delete/").problem(400, "invalid")
    masha.post("me/delete/", {"password": "no"}).problem(401, "bad_credentials")
    masha.post("me/delete/", {"password": PASSWORD}).ok(204)
    masha.get("me/").problem(401, "unauthenticated")
    labels = [
        "players.Player",
        "players.Token",
        "games.Deal",
        "games.Game",
        "games.Move",
        "stats.Totals",
    ]
    assert [label for label in labels if apps.get_model(label).objects.exists()] == []
    LocalApi().register("Маша")


def test_an_operator_cannot_erase_their_history_by_leaving(visitor):
    Player.objects.create_superuser("operator", PASSWORD)
    visitor.sign_in("login", {"username": "operator", "password": PASSWORD})
    visitor.post("me/delete/", {"password": PASSWORD}).problem(403, "forbidden")
    visitor.get("me/").ok()


def test_a_guest_deletes_without_a_password(api):
    api.post("me/delete/").ok(204)
    assert not Player.objects.exists()


def test_the_export_holds_every_game_and_no_secret(masha):
    untouched, played = masha.deal(), masha.play(masha.deal(), "draw draw")
    LocalApi().sign_in().deal()
    reply = masha.get("me/export/")
    export = reply.ok()
    assert (export["player"], len(export["tokens"])) == (masha.player, 1)
    assert export["stats"] == masha.get("me/stats/").ok()
    assert [game["id"] for game in export["games"]] == [untouched["id"], played["id"]]
    assert export["games"][1]["log"] == masha.get(f"games/{played['id']}/log/").ok()["results"]
    assert export["games"][1]["board"] == played["board"]
    for secret in (
        masha.token,
        Token.digest_of(masha.token),
        Player.objects.get(is_guest=False).password,
    ):
        assert secret not in reply.text


def test_createsuperuser_needs_no_email_and_respects_case(masha, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username=Оля", stdout=StringIO())
    assert Player.objects.get_by_natural_key("оля").is_superuser
    with pytest.raises(CommandError, match=r"taken|exists"):
        call_command("createsuperuser", "--noinput", "--username=маша")
    with pytest.raises(CommandError, match="has that name"):
        call_command("createsuperuser", "--noinput", "--username=M\u0430\u0448a")


def test_changepassword_revokes_the_tokens(masha, visitor, monkeypatch):
    typed = iter(["new deal tonight", "mistyped", "123", "123", *["new deal tonight"] * 2])
    monkeypatch.setattr("getpass.getpass", lambda prompt: next(typed))
    faults = StringIO()
    call_command("changepassword", "маша", stdout=StringIO(), stderr=faults)
    assert "too short" in faults.getvalue()
    masha.get("me/").problem(401, "unauthenticated")
    visitor.post("auth/login/", MASHA | {"password": "new deal tonight"}).ok()


def test_an_outdated_hash_is_replaced_at_login(masha, visitor):
    weak = make_password(PASSWORD, salt="short")
    Player.objects.update(password=weak)
    for _ in range(2):
        visitor.post("auth/login/", MASHA).ok()
        assert Player.objects.get().password != weak
