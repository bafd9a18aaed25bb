"""Pausing the clock, and what too many pauses cost."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.deployment.programs import wait_until

pytestmark = pytest.mark.browser


def clock_call(tab, action):
    return tab.page.expect_response(f"**/{action}/")


def test_a_hidden_tab_pauses_the_clock(tab):
    tab.tap("stock")
    tab.expect_moves(1)
    for hidden, action in ((True, "pause"), (False, "resume")):
        with clock_call(tab, action):
            tab.set_hidden(hidden)
        assert tab.game["clock"]["running"] is not hidden
    clock = tab.page.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_closed_tab_pauses_the_clock(tab):
    tab.tap("stock")
    tab.expect_moves(1)
    api, game = tab.api, tab.game
    assert game["clock"]["running"]
    tab.page.close(run_before_unload=True)
    wait_until(lambda: not api.read(game)["clock"]["running"])


def test_a_visible_tab_keeps_the_clock_going(new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.deal().tap("stock")
    tab.expect_moves(1)
    tab.api.act(tab.game, "pause").ok()
    with clock_call(tab, "resume"):
        tab.page.clock.fast_forward("02:00")
    assert tab.game["clock"]["running"]


def test_one_pause_too_many_is_warned_of_and_then_marked(blank_tab):
    tab = blank_tab.visit()
    tab.tap("stock")
    tab.expect_moves(1)
    api, game = tab.api, tab.game
    for action in ["pause", "resume"] * (settings.KOSYNKA_MAX_PAUSES - 2):
        api.act(game, action).ok()
    for warning in ("1 pause left", "No pauses left", "hidden too many times"):
        expect(tab.page.locator("#deal")).not_to_contain_text("off the time boards")
        with clock_call(tab, "pause"):
            tab.set_hidden(True)
        tab.set_hidden(False)
        expect(tab.message).to_contain_text(warning)
    expect(tab.page.locator("#deal")).to_contain_text("off the time boards")
    assert not tab.game["clock"]["plausible"]
    tab.click("History")
    expect(tab.dialog).to_contain_text("off the time boards")
