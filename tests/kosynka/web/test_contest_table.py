"""The table under a contest's terms."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.tabs import Delay

pytestmark = pytest.mark.browser


def enter(tab, **terms):
    """Deal a round behind the page's back, and sit down at it from New."""
    contest = tab.api.post("contests/", {"kind": "random", **terms}).ok(201)
    tab.api.post(f"contests/{contest['id']}/games/", {"round": 1}).ok(201)
    tab.click("New")
    tab.dialog.get_by_role("button", name="Continue").click()
    expect(tab.page.locator("#deal")).to_contain_text("Contest, round 1")
    return contest


def test_what_a_contest_forbids_is_gone_and_its_close_leads_back_to_the_waiting_game(tab):
    tab.failures_expected = True
    tab.tap("AD", "7H")
    tab.expect_moves(2)
    contest = enter(tab, undo=False)
    expect(tab.message).to_contain_text("the clock does not stop")
    for name in ("Undo", "Redo", "Hint"):
        expect(tab.button(name)).to_be_hidden()
    tab.press("Space", "Control+z", "h")
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""  # the forbidden keys drew no refusal
    tab.set_hidden(True)
    clock = tab.page.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())
    tab.api.post(f"contests/{contest['id']}/close/").ok()
    tab.set_hidden(False)
    expect(tab.message).to_contain_text("That round is over")
    expect(tab.dialog).to_contain_text("Final standings")
    tab.click("Review")
    expect(tab.dialog.locator(".par")).to_contain_text("1 move")
    tab.click("Close")
    tab.expect_moves(2)
    expect(tab.button("Undo")).to_be_enabled()


def test_back_does_not_return_to_the_stuck_dialog_of_a_round_that_has_closed(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    contest = enter(tab, hints=True)
    no_move = {"move": None, "message": "No move helps."}
    tab.page.route("**/hint/", lambda route: route.fulfill(json=no_move))
    tab.click("Hint", "Standings")
    tab.api.post(f"contests/{contest['id']}/close/").ok()
    tab.set_hidden(False)
    tab.expect_moves(1)
    tab.click("Back")
    expect(tab.dialog).to_have_count(0)  # its Undo and Give up would act on the player's own game


def test_a_round_warns_that_its_contest_is_about_to_close(new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.visit()
    enter(tab, ends_at=(datetime.now(UTC) + timedelta(minutes=20)).isoformat())
    Delay(tab, "**/resume/")  # an answer would bring the server's own time back
    tab.page.clock.fast_forward("15:01")
    expect(tab.message).to_contain_text("The contest closes in 5 minutes")


def test_a_round_that_allows_pauses_pauses_and_a_new_deal_leaves_it_in_play(tab):
    enter(tab, pause=True, hints=True)
    tab.press("Space")
    tab.expect_moves(1)
    expect(tab.button("Hint")).to_be_enabled()
    round_ = tab.game
    with tab.page.expect_response(f"**/{round_['id']}/pause/"):
        tab.click("New", "Deal")
    left = tab.api.read(round_)
    assert (left["status"], left["clock"]["running"]) == ("active", False)
