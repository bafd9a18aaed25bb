"""Registering, logging in, renaming and deleting; and text that must stay text."""

import json
import re
import uuid
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.clients import PASSWORD, RemoteApi
from tests.deployment.programs import wait_until
from tests.kosynka.web.decks import OPENING
from tests.kosynka.web.tabs import lose_answer

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def name():
    return f"Маша-{uuid.uuid4().hex[:8]}"


def submit(tab, action, **fields):
    for label, value in fields.items():
        tab.dialog.get_by_label(label.replace("_", " "), exact=True).fill(value)
    tab.click(action)


def fill_in(tab, action, **fields):
    tab.click("Account", action)
    submit(tab, action, **fields)


def test_a_guest_registers_and_finds_the_game_on_another_device(tab, new_tab, name):
    tab.tap("AD")
    tab.expect_moves(1)
    fill_in(tab, "Register", Username=name, Password=PASSWORD)
    expect(tab.message).to_contain_text("You are registered")
    assert tab.api.get("me/").ok()["username"] == name

    other = new_tab().visit()
    other.failures_expected = True
    fill_in(other, "Log in", Username=name, Password="not the password")
    expect(other.dialog.get_by_role("alert")).not_to_be_empty()
    submit(other, "Log in", Password=PASSWORD)
    other.expect_moves(1)

    token = other.api
    other.click("Account", "Log out")
    other.expect_moves(0)
    token.get("me/").problem(401, "unauthenticated")


@pytest.mark.parametrize("brings", [True, False])
def test_logging_in_offers_to_bring_the_guests_games_along(tab, name, brings):
    tab.failures_expected = True
    account = RemoteApi(tab.url).register(name)
    played = tab.api.play(tab.api.deal(), "draw")
    tab.page.route("**/me/merge/", lose_answer, times=1)
    tab.visit().click("Account", "Log in")
    expect(tab.dialog).to_contain_text("will not be ranked")
    tab.dialog.get_by_label("Bring my guest games along").set_checked(brings)
    submit(tab, "Log in", Username=name, Password=PASSWORD)
    expect(tab.message).to_have_text(
        "You are logged in." + brings * " Your guest games have come along."
    )
    tab.expect_moves(int(brings))
    assert account.get(f"games/{played['id']}/").status == (200 if brings else 404)


def test_logging_in_carries_over_to_other_tabs(tab, open_tab, name):
    account = RemoteApi(tab.url).register(name)
    account.play(account.deal(), "draw draw")
    other = open_tab(tab.page.context).visit()
    fill_in(tab, "Log in", Username=name, Password=PASSWORD)
    other.expect_moves(2)


def test_a_name_of_markup_is_refused_and_the_form_keeps_what_was_typed(tab, name):
    tab.failures_expected = True
    fill_in(tab, "Register", Username=MARKUP, Password=PASSWORD)
    field = tab.dialog.get_by_label("Username")
    expect(tab.dialog).to_contain_text("A username may hold only letters")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value(MARKUP)
    assert tab.api.get("me/").ok()["guest"]

    RemoteApi(tab.url).register(name)
    submit(tab, "Register", Username=name)
    expect(field).to_have_accessible_description(re.compile("Another player has that name."))
    expect(field).to_be_focused()


def test_registering_with_the_answer_lost_keeps_the_one_player(tab, name):
    tab.failures_expected = True
    guest = tab.api.get("me/").ok()
    tab.page.route("**/auth/register/", lose_answer)
    fill_in(tab, "Register", Username=name, Password=PASSWORD)
    expect(tab.message).to_have_text("You are registered, and all your games are kept.")
    player = tab.api.get("me/").ok()
    assert (player["id"], player["username"]) == (guest["id"], name)


def test_registering_from_an_old_form_makes_no_second_account(tab, name):
    tab.click("Account", "Register")
    player = tab.api.register(name).player
    submit(tab, "Register", Username=f"{name}.2", Password=PASSWORD)
    expect(tab.message).to_contain_text(f"registered already, as {name},")
    assert tab.api.get("me/").ok()["id"] == player["id"]
    tab.api.get(quote(f"players/{name}.2/stats/")).problem(404, "not_found")


def test_a_shared_deal_comes_along_when_the_player_logs_in(tab, name):
    account = RemoteApi(tab.url).register(name)
    fill_in(tab, "Log in", Username=name, Password=PASSWORD)
    wait_until(lambda: account.get("games/current/").status == 200)
    assert account.get("games/current/").ok()["deal"]["deck"] == OPENING
    expect(tab.card("7H")).to_be_visible()


def test_server_text_is_never_parsed_as_html(tab):
    tab.failures_expected = True
    player = {"id": "1", "username": "u", "display_name": MARKUP, "guest": True}
    answers = {
        "**/me/": {"json": player},
        "**/me/stats/": {"json": tab.api.get("me/stats/").ok() | {"player": player}},
        "**/leaderboards/**": {
            "json": {"results": [{"rank": 1, "value": 1, "player": player}], "total": 1}
        },
        "**/games/?order=*": {"status": 403, "json": {"detail": MARKUP}},
        "**/hint/": {"json": {"move": {"from": "stock", "to": "waste"}, "message": MARKUP}},
    }
    for pattern, answer in answers.items():
        tab.page.route(pattern, lambda route, _, answer=answer: route.fulfill(**answer))
    for name in ("Account", "Statistics", "Leaderboards", "History"):
        tab.click(name)
        expect(tab.dialog).to_contain_text(MARKUP)
        tab.click("Close")
    tab.click("Hint")
    expect(tab.message).to_have_text(MARKUP)


def test_a_player_renames_changes_the_password_and_takes_their_data(tab, name):
    tab.api.register(name)
    fill_in(tab, "Rename", Username=f"{name}.2")
    expect(tab.message).to_have_text(f"Your name is now {name}.2.")
    fill_in(tab, "Change password", Current_password=PASSWORD, New_password="a black jack below")
    expect(tab.message).to_contain_text("The password is changed")
    RemoteApi(tab.url).sign_in("login", {"username": f"{name}.2", "password": "a black jack below"})
    with tab.page.expect_download() as download:
        tab.click("Account", "Download my data")
    assert json.loads(download.value.path().read_text())["player"]["username"] == f"{name}.2"


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_deleted_player_is_gone_and_a_guest_takes_over(tab, name, is_guest):
    old = tab.api if is_guest else tab.api.register(name)
    fill_in(tab, "Delete account", **({} if is_guest else {"Password": PASSWORD}))
    expect(tab.message).to_contain_text("The account is deleted")
    expect(tab.page.locator("#deal")).to_contain_text("Random")
    old.get("me/").problem(401, "unauthenticated")
    tab.expect_moves(0)


def test_a_visitor_who_cannot_become_a_guest_may_still_log_in(blank_tab, name):
    tab = blank_tab
    tab.failures_expected = True
    RemoteApi(tab.url).register(name)
    refusal = {"status": 429, "headers": {"Retry-After": "1800"}}
    tab.page.route("**/auth/guest/", lambda route: route.fulfill(**refusal))
    tab.page.goto(tab.url)
    expect(tab.message).to_have_text("Too many requests. Trying again in 30 minutes…")
    fill_in(tab, "Log in", Username=name, Password=PASSWORD)
    tab.expect_moves(0)


def test_a_banned_player_is_told_so_and_may_log_in_as_another(tab, name):
    tab.failures_expected = True
    RemoteApi(tab.url).register(name)
    banned = f"Bearer {tab.api.token}"

    def ban(route):
        if route.request.headers.get("authorization") != banned:
            return route.continue_()
        return route.fulfill(status=403, json={"code": "banned", "detail": "You are banned."})

    tab.page.route("**/api/v1/**", ban)
    tab.page.reload()
    expect(tab.message).to_have_text("You are banned.")
    fill_in(tab, "Log in", Username=name, Password=PASSWORD)
    expect(tab.message).to_have_text("You are logged in.")
    tab.expect_moves(0)
