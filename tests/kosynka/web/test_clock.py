"""Pausing the clock, and what too many pauses cost."""

import pytest
from playwright.sync_api import expect

from tests.deployment.programs import wait_until
from tests.kosynka.web.tabs import MOVE, Delay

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


def test_a_move_that_arrives_after_hiding_does_not_leave_the_clock_running(tab):
    delay = Delay(tab)
    with tab.page.expect_request(MOVE):
        tab.tap("stock")
    tab.set_hidden(True)
    with clock_call(tab, "pause"):
        delay.end()
    assert not tab.game["clock"]["running"]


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


def test_a_lost_pause_is_sent_again(tab):
    tab.failures_expected = True
    tab.tap("stock")
    tab.expect_moves(1)
    tab.page.route("**/pause/", lambda route: route.abort(), times=1)
    with clock_call(tab, "pause"):
        tab.set_hidden(True)
    clock = tab.game["clock"]
    assert (clock["running"], clock["pauses"]) == (False, 1)


def test_the_eleventh_pause_is_warned_of_and_then_marked(blank_tab):
    tab = blank_tab.visit()
    tab.tap("stock")
    tab.expect_moves(1)
    api, game = tab.api, tab.game
    for action in ["pause", "resume"] * 8:
        api.act(game, action).ok()
    for warning in ("1 pause left", "No pauses left", "hidden more than ten times"):
        expect(tab.page.locator("#deal")).not_to_contain_text("off the time boards")
        with clock_call(tab, "pause"):
            tab.set_hidden(True)
        tab.set_hidden(False)
        expect(tab.message).to_contain_text(warning)
    expect(tab.page.locator("#deal")).to_contain_text("off the time boards")
    assert not tab.game["clock"]["plausible"]
    tab.click("History")
    expect(tab.dialog).to_contain_text("off the time boards")
    tab.click("Close", "Rules")
    expect(tab.dialog).to_contain_text("more than ten pauses")
