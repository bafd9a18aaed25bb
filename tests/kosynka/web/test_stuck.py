"""The ways out when no move helps."""

import pytest
from playwright.sync_api import expect

from tests.data import cases
from tests.kosynka.web.decks import SPOILT, SPOILT_LINE
from tests.kosynka.web.tabs import Delay

pytestmark = pytest.mark.browser


def test_a_player_stuck_in_a_hopeless_deal_may_undo_or_deal_again(blank_tab):
    row = cases("stuck")[0]
    tab = blank_tab.deal(row["deck"], row["draw"], row["line"])
    game = tab.game
    tab.click("Hint")
    expect(tab.dialog).to_contain_text("No move can turn up a card")
    tab.click("Back to the last winnable position")
    expect(tab.dialog).to_contain_text("found no position")
    tab.click("Undo")
    tab.expect_moves(game["moves"] - 1)
    tab.click("Redo", "Hint")
    expect(tab.dialog).to_be_visible()
    tab.click("Deal again")
    tab.expect_moves(0)
    assert tab.api.read(game)["status"] == "abandoned"


def test_a_stuck_player_goes_back_to_the_last_winnable_position(blank_tab):
    tab = blank_tab.deal(SPOILT, 3, SPOILT_LINE)
    last_winnable = tab.api.act(tab.game, "analysis").ok()["last_winnable"]
    tab.click("Hint")
    expect(tab.dialog).to_contain_text("Stuck?")
    expect(tab.dialog).not_to_contain_text("unranks the game")  # a shared deal never was ranked
    tab.click("Back to the last winnable position")
    tab.expect_moves(last_winnable)
    expect(tab.message).to_contain_text("can be won from here")
    with tab.page.expect_response("**/hint/") as hint:
        tab.click("Hint")
    game = tab.api.act(tab.game, "move", hint.value.json()["move"]).ok()
    assert tab.api.act(game, "analysis").ok()["verdict"] == "winnable"


def test_closing_stuck_while_the_solver_works_still_shows_that_the_game_is_unranked(blank_tab):
    tab = blank_tab.visit()
    stuck = {"move": None, "message": "No way on.", "stuck": True}
    tab.page.route("**/hint/", lambda route: route.fulfill(json=stuck))
    delay = Delay(tab, "**/analysis/")
    tab.click("Hint")
    expect(tab.dialog).to_contain_text("unranks the game")
    tab.click("Back to the last winnable position", "Close")
    expect(tab.message).to_contain_text("will unrank this game")
    delay.end()
    expect(tab.message).to_contain_text("The solver has answered")
    expect(tab.page.locator("#deal")).to_contain_text("unranked")
