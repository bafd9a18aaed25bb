"""Moves that wait for the server: what is shown is played, or the player is told."""

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.decks import SORTED, SORTED_LINE
from tests.kosynka.web.relay import Fate
from tests.kosynka.web.tabs import MOVE, Delay

pytestmark = pytest.mark.browser

API = "**/api/v1/**"


def cut_off(tab):
    """The page can be loaded, but the API cannot be reached."""
    tab.failures_expected = True
    tab.page.route(API, lambda route: route.abort())


def test_a_connection_reset_after_the_move_was_taken_drops_nothing(blank_tab, relay):
    tab = blank_tab
    tab.failures_expected, tab.url = True, relay.url
    tab.deal()
    sent, fetches = [], []

    def reset_the_first(request):
        if request.path.endswith("/move/"):
            sent.append(request.body)
        return Fate.RESET_AFTER if sent == [request.body] else Fate.PASS

    relay.fate_of = reset_the_first
    tab.page.on("requestfailed", lambda request: fetches.append(request.url))
    with relay.lock:
        tab.tap("AD", "7H", "6S", "stock")
    tab.expect_moves(4)
    assert (sent[0], fetches) == (sent[1], []), "Chromium should have repeated it by itself"
    assert tab.message.inner_text() == ""


def test_one_server_error_drops_nothing(tab):
    tab.failures_expected = True
    tab.page.route(MOVE, lambda route: route.fulfill(status=500), times=1)
    tab.tap("AD", "7H", "stock")
    tab.expect_moves(3)


def test_a_move_that_the_server_always_fails_is_named_with_those_behind_it(tab):
    tab.failures_expected = True
    tab.page.route(MOVE, lambda route: route.fulfill(status=500))
    tab.tap("7H", "stock", "stock")
    expect(tab.message).to_contain_text("Not played: 7♥ → Column 2, draw ×2.")
    expect(tab.message).to_contain_text("Something went wrong")
    tab.expect_moves(0)


def test_a_move_that_was_taken_before_another_device_moved_is_not_called_dropped(tab):
    tab.failures_expected = True
    api, game, delay = tab.api, tab.game, Delay(tab)
    tab.tap("AD", "stock")
    api.play(game, "AD>f 7H>t3")
    delay.end()
    expect(tab.message).to_contain_text("Here it is now. Not played: draw.")
    tab.expect_moves(2)


def test_waiting_moves_are_shown_and_outlast_a_reload_and_a_closed_tab(tab, open_tab):
    cut_off(tab)
    tab.tap("AD", "7H")
    expect(tab.message).to_contain_text("2 moves waiting, kept on this device.")
    shown = tab.faces()
    assert tab.visit().faces() == shown
    tab.tap("6S")
    expect(tab.page.locator("#unsent")).to_have_text("+3")
    assert tab.game["moves"] == 0
    profile = tab.page.context
    tab.page.close()
    again = open_tab(profile).visit()
    again.expect_moves(3)
    assert again.page.evaluate("Object.keys(localStorage).filter(k => /unsent/.test(k))") == []


def test_while_an_answer_is_due_an_illegal_drop_is_refused_and_undo_means_what_it_shows(tab):
    delay = Delay(tab)
    tab.tap("AD", "7H")
    tab.drag("6S", "fD")
    expect(tab.message).to_have_text("That card cannot go there.")
    tab.expect_card("6S", "t4")
    tab.click("Undo")
    tab.expect_card("7H", "t1")
    delay.end()
    tab.expect_moves(1)


def test_offline_undo_and_redo_show_at_once_and_stop_at_the_ends_of_the_line(blank_tab):
    tab = blank_tab.deal(line="draw AD>f")
    tab.api.act(tab.game, "undo").ok()
    tab.visit()
    cut_off(tab)
    tab.press("Control+y", "Control+y")
    tab.expect_card("2D", "t5")
    tab.press(*["Control+z"] * 4)
    assert (tab.faces()["t5"], tab.faces()["waste"]) == (["AD"], [])
    expect(tab.button("Undo")).to_be_disabled()
    tab.press("Space")
    expect(tab.message).to_contain_text("4 moves waiting")
    tab.tap("waste")
    expect(tab.message).to_contain_text("That card turns up when the server answers.")
    tab.page.unroute(API)
    tab.expect_moves(1)


def test_undo_calls_off_a_tap_on_an_unseen_card_and_no_earlier_move(tab):
    tab.press(*["Space"] * 3)
    tab.expect_moves(3)
    delay = Delay(tab)
    tab.tap("stock", "waste")  # 5H, which has nowhere to go
    tab.click("Undo")
    delay.end()
    tab.expect_moves(4)


def test_collect_is_not_offered_behind_an_undo_that_turns_a_card_down(blank_tab):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE)
    Delay(tab, "**/undo/")
    expect(tab.button("Collect")).to_be_visible()
    tab.click("Undo")
    expect(tab.button("Collect")).to_be_hidden()


def test_a_hint_that_hangs_says_so_and_holds_no_move_up(tab):
    Delay(tab, "**/hint/")
    tab.click("Hint")
    expect(tab.message).to_have_text("Looking for a hint…")
    tab.tap("AD")
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""
