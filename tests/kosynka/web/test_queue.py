"""Moves that wait for the server: what is shown is played, or the player is told."""

import pytest
from playwright.sync_api import expect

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
        if MOVE.search(request.path):
            sent.append(request.body)
        return Fate.RESET_AFTER if sent == [request.body] else Fate.PASS

    relay.fate_of = reset_the_first
    tab.page.on("requestfailed", lambda request: fetches.append(request.url))
    with relay.lock:
        tab.tap("AD", "7H", "6S", "stock")
    tab.expect_moves(4)
    assert (sent[0], fetches) == (sent[1], []), "Chromium should have repeated it by itself"
    assert tab.message.inner_text() == ""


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


def test_a_hint_that_hangs_says_so_and_holds_no_move_up(tab):
    Delay(tab, "**/hint/")
    tab.click("Hint")
    expect(tab.message).to_have_text("Looking for a hint…")
    tab.tap("AD")
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""
