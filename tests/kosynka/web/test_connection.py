"""Slow, lost and refused requests, reloads and other tabs."""

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.tabs import BLOCKED_STORAGE, MOVE, Delay

pytestmark = pytest.mark.browser


def test_a_first_visit_deals_and_a_reload_carries_on(blank_tab):
    tab = blank_tab
    delay = Delay(tab, "**/api/v1/games/")
    with tab.page.expect_request("**/api/v1/games/"):
        tab.page.goto(tab.url)
    expect(tab.page.locator("[data-moves]")).to_have_count(0)
    delay.end()
    tab.expect_moves(0)
    expect(tab.page.locator("[data-card]")).to_have_count(7)
    tab.tap("stock")
    tab.expect_moves(1)
    tab.visit().expect_moves(1)
    assert len(tab.api.get("games/").ok()["results"]) == 1


def test_a_move_shows_at_once_and_later_gestures_wait_their_turn(tab):
    delay = Delay(tab)
    tab.tap("AD")
    tab.expect_card("AD", "fD")
    tab.drag("7H", "t3")
    tab.drag("9C", "t2")
    expect(tab.message).to_have_text("That card cannot go there.")
    tab.tap("6S")  # fits only once 7H has moved
    tab.tap("stock", "waste")  # a card that nobody has seen yet
    tab.tap("stock")
    tab.press("Control+z")
    expect(tab.page.locator("[data-moves]")).to_have_attribute("data-moves", "0")
    assert len(delay.held) == 1
    with tab.page.expect_response("**/undo/"):
        delay.end()
    tab.expect_moves(5)
    bodies = [route.request.post_data_json for route in delay.held]
    cards = [[move.get("card") for move in body.get("moves", [body])] for body in bodies]
    assert cards == [["AD"], ["7H", "6S", None], ["AS", None]]


@pytest.mark.parametrize(("status", "text"), [(429, "Too many requests"), (502, "server is busy")])
def test_a_refusal_that_will_pass_is_waited_out(tab, status, text):
    tab.failures_expected = True
    tab.page.route(MOVE, lambda route: route.fulfill(status=status, headers={"Retry-After": "1"}))
    tab.tap("AD")
    expect(tab.message).to_contain_text(text)
    tab.page.unroute(MOVE)
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""


def test_a_game_changed_on_another_device_is_caught_up_with(tab):
    tab.failures_expected = True
    tab.api.play(tab.game, "7H>t3")
    tab.tap("AD")
    expect(tab.message).to_contain_text("changed in another tab or on another device")
    expect(tab.message).to_contain_text("Not played: A♦ → Foundation of diamonds.")
    tab.expect_moves(1)
    tab.api.play(tab.api.deal(), "draw draw")
    tab.tap("AD")
    expect(tab.message).to_contain_text("was ended in another tab")
    tab.expect_moves(2)


def test_a_revoked_token_leads_to_a_new_guest(tab):
    tab.failures_expected = True
    revoked = tab.api
    player = revoked.get("me/").ok()
    revoked.post("auth/logout/").ok(204)
    tab.page.route("**/me/", lambda route: route.fulfill(json=player), times=1)
    tab.click("Account", "Rename", "Rename")
    expect(tab.dialog).to_have_count(0)
    expect(tab.message).to_contain_text("You were signed out")
    expect(tab.page.locator("#deal")).to_contain_text("Random")
    tab.tap("stock")
    tab.expect_moves(1)
    assert tab.api.token != revoked.token


def test_guests_are_not_made_one_after_another_when_every_token_is_refused(blank_tab):
    tab = blank_tab
    tab.failures_expected = True
    refusal = {"code": "unauthenticated", "detail": "No token came."}
    tab.page.route("**/games/**", lambda route: route.fulfill(status=401, json=refusal))
    tab.page.goto(tab.url)
    expect(tab.message).to_have_text("No token came.")
    assert tab.api.get("me/").ok()["guest"]


def test_the_table_plays_and_says_so_when_the_dialogs_cannot_be_loaded(blank_tab):
    tab = blank_tab
    tab.failures_expected = True
    tab.page.route("**/screens.js", lambda route: route.abort())
    tab.deal().tap("AD")
    tab.expect_moves(1)
    expect(tab.message).to_contain_text("Reload the page")
    assert all("screens.js" in error for error in tab.errors)
    tab.errors.clear()


def test_two_tabs_play_one_game(tab, open_tab):
    tab.tap("AD")
    tab.expect_moves(1)
    other = open_tab(tab.page.context).visit()
    other.expect_moves(1)
    other.tap("7H")
    tab.expect_moves(2)
    tab.tap("6S")
    other.expect_moves(3)
    other.click("New", "Deal")
    tab.expect_moves(0)


def test_the_game_plays_with_storage_blocked_and_without_what_old_browsers_lack(blank_tab):
    tab = blank_tab
    tab.failures_expected = True
    tab.page.add_init_script(BLOCKED_STORAGE + "delete AbortSignal.timeout; delete AbortSignal.any")
    tab.deal().tap("stock")
    tab.expect_card("AS", "waste")
    tab.page.context.set_offline(True)
    tab.tap("AD")
    expect(tab.message).to_contain_text("1 move waiting, so keep this page open.")
