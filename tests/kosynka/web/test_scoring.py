"""Scores, Vegas and pass limits."""

import re

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.decks import SORTED, SORTED_LINE, stacked
from tests.kosynka.web.tabs import Delay

pytestmark = pytest.mark.browser

# Red columns, and 2C as the stock's last card: nothing plays after the last draw.
BLOCKED = stacked("2H", "2D", "4H", "4D", "9H", "9D", "6H", stock="AC AD AH AS")


def test_vegas_is_chosen_in_new_and_shows_its_score_bank_and_board(tab):
    expect(tab.page.locator("#score")).to_be_hidden()
    assert tab.pile("stock").get_attribute("data-passes-left") is None
    tab.click("New")
    expect(tab.dialog.get_by_role("radio", name="Vegas")).to_be_hidden()
    tab.dialog.get_by_text("Score and passes").click()
    tab.choose("Winnable", "Hard", "2 passes", "Vegas")
    expect(tab.dialog.get_by_role("radio", name=re.compile("Hard|2 passes"))).to_have_count(0)
    tab.choose("Random", "Draw three")
    tab.click("Deal")
    expect(tab.page.locator("#score, #bank")).to_have_text(["−52", "−52"])
    expect(tab.pile("stock")).to_have_attribute("data-passes-left", "2")
    tab.click("New")
    expect(tab.dialog).to_contain_text("with its score as it stands")
    tab.click("Deal")
    expect(tab.page.locator("#score, #bank")).to_have_text(["−52", "−104"])
    tab.click("Leaderboards")
    expect(tab.dialog.locator(".mine td").last).to_have_text("−52")
    tab.click("Close", "Statistics")
    bank = tab.dialog.get_by_role("row", name="Vegas bank").get_by_role("cell")
    expect(bank).to_have_text(["−52", "—", "−52"])
    rank = tab.api.get("leaderboards/bank/?draw=3").ok()["me"]["rank"]
    ranks = tab.dialog.get_by_role("row", name="Rank by bank").get_by_role("cell")
    expect(ranks).to_have_text(["—", "—", str(rank)])
    stuck = {"move": None, "message": "No way on.", "stuck": True}
    tab.page.route("**/hint/", lambda route: route.fulfill(json=stuck))
    tab.click("Close", "Hint")
    expect(tab.dialog).to_contain_text("In your bank it will then count as −52")

    tab.api.act(tab.game, "abandon").ok()
    assert tab.visit().game["scoring"] == "none", "opening the page must not stake 52"
    tab.click("Statistics")  # on the only rules that have been played
    expect(bank).to_have_text(["−104", "—", "−104"])


def test_the_stock_counts_passes_and_the_last_one_ends_clearly(blank_tab):
    tab = blank_tab.deal(BLOCKED, 3, "draw " * 7, passes=2)
    delay = Delay(tab)
    tab.press(*["Space"] * 11)
    expect(tab.message).to_contain_text("No passes are left")
    expect(tab.pile("stock")).to_have_accessible_name("Stock, empty, passes left after this one: 0")
    delay.end()
    tab.expect_moves(17)
    expect(tab.dialog).to_contain_text("The last pass through the stock is over")
    expect(tab.visit().message).to_contain_text("no card can go further")
    stock = tab.centre("stock")
    for _ in range(4):
        tab.page.mouse.click(*stock)
    expect(tab.dialog).to_contain_text("No passes left")
    tab.click("Undo")
    tab.press(*["Control+z"] * 8)
    expect(tab.pile("stock")).to_have_attribute("data-passes-left", "1")
    tab.expect_moves(8)


def test_a_scored_win_shows_its_score_and_is_shared_with_its_rules(blank_tab):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE + " draw" * 24, passes=3, scoring="standard")
    expect(tab.page.locator("#score")).to_have_text(str(27 * 10 + 21 * 5))
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("Best time")
    expect(tab.dialog.locator(".result")).to_contain_text(f"Score{tab.game['score']:,}")
    expect(tab.dialog).not_to_contain_text("Your record")  # a known deck sets none
    tab.click("Share")
    link = tab.dialog.get_by_label("Link to the deal")
    expect(link).to_have_value(re.compile(r"\?draw=1&passes=3&scoring=standard&deck="))
    tab.click("Close", "History")
    expect(tab.dialog).to_contain_text(re.compile(r"Score:\s.*3 passes"))
