"""Nothing ends a started game without the player's say."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import format_deck, parse_deck
from tests.kosynka.web.decks import OPENING, SORTED, SORTED_LINE
from tests.kosynka.web.tabs import Delay

pytestmark = pytest.mark.browser

DEAL = "**/api/v1/games/"


@pytest.fixture
def started(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    return tab.game


def test_a_link_is_dealt_once(tab, started):
    assert tab.page.url == tab.url + "/"
    tab.page.reload()
    tab.expect_moves(1)
    tab.deal(OPENING.replace(" ", "")).expect_moves(1)
    assert tab.game["id"] == started["id"]


def test_a_link_asks_before_it_ends_the_game_in_play(tab, started):
    tab.open_link(SORTED)
    expect(tab.dialog).to_contain_text("opening this deal would end it")
    tab.page.reload()
    expect(tab.dialog).to_be_visible()
    tab.click("Keep my game")
    tab.visit().expect_moves(1)
    expect(tab.dialog).to_have_count(0)
    tab.open_link(SORTED)
    expect(tab.dialog).to_be_visible()
    tab.click("End it and deal")
    tab.expect_moves(0)
    assert (tab.game["deal"]["deck"], tab.api.read(started)["status"]) == (SORTED, "abandoned")


@pytest.mark.parametrize("deck", [OPENING[:100], OPENING.replace("9C", "7H")], ids=["cut", "twin"])
def test_a_damaged_link_says_so_in_a_players_words_and_keeps_the_game(tab, started, deck):
    tab.open_link(deck).expect_moves(1)
    expect(tab.message).to_have_text(re.compile("cannot be read. It may be cut off: [a-z ]*.$"))
    expect(tab.dialog).to_have_count(0)


def test_each_tab_keeps_its_game_and_over_a_daily_deal_the_warnings_stay_true(tab):
    own = tab.game
    tab.click("New")
    tab.choose("Daily")
    tab.click("Deal")
    expect(tab.dialog).to_have_count(0)
    daily = tab.game
    tab.page.evaluate("id => localStorage['kosynka.game'] = id", own["id"])  # as a second tab would
    tab.failures_expected = True
    tab.open_link(OPENING[:100])
    expect(tab.message).to_contain_text(re.compile("cut off.*ranked until"))
    assert tab.game["id"] == daily["id"]
    tab.api.play(own, "draw")
    tab.click("New")
    expect(tab.dialog).to_contain_text("ends your other game (Draw one · Custom)")


def test_a_second_tab_leaves_an_old_win_for_the_newer_game(blank_tab, open_tab):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE)
    other = open_tab(tab.page.context).visit()
    tab.click("Collect")
    for each in (tab, other):
        expect(each.dialog).to_contain_text("You won!")
    tab.click("Deal again")
    tab.expect_moves(0)
    tab.tap("stock")
    other.expect_moves(1)
    expect(other.dialog).to_have_count(0)


def test_deal_again_asks_about_a_game_started_on_another_device(blank_tab):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE)
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("You won!")
    newer = tab.api.play(tab.api.deal(), "draw draw")
    tab.click("Deal again")
    expect(tab.dialog).to_contain_text("a new deal would end it")
    tab.click("Keep my game")
    tab.expect_moves(2)
    assert tab.game["id"] == newer["id"]


def test_deal_again_repeats_the_rules_just_played_and_not_those_last_chosen_in_new(blank_tab):
    tab = blank_tab.deal(SORTED, 3, SORTED_LINE, scoring="standard")
    tab.page.evaluate("localStorage['kosynka.scoring'] = 'vegas'")
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("You won!")
    tab.click("Deal again")
    tab.expect_moves(0)
    assert [tab.game[rule] for rule in ("draw", "scoring", "passes")] == [3, "standard", None]


def test_yesterdays_daily_deal_is_marked_and_todays_says_that_it_will_end_it(new_tab, server):
    tab = new_tab(timezone_id="Asia/Tokyo").visit()
    tab.api.play(tab.game, "draw draw")
    old = tab.api.play(tab.api.deal(kind="daily", draw=3), "draw")
    age = f"""games = Game.objects.filter(id="{old["id"]}")
games.update(created_at="2020-02-02T12:00Z")
Deal.objects.filter(id=games.get().deal_id).update(date="2020-02-02", ends_at="2020-02-03T00:00Z")
"""
    server.run("shell", "-c", age, check=True)
    tab.click("New")
    tab.dialog.get_by_role("button", name="Continue").click()
    tab.expect_moves(1)
    expect(tab.page.locator("#deal")).to_contain_text("unranked")
    tab.click("New")
    tab.choose("Daily")
    expect(tab.dialog).to_contain_text(re.compile("until .*9:00, your time. Your other game will"))
    tab.choose("Draw three")
    expect(tab.dialog).to_contain_text("An earlier day’s deal that you have started will stay")
    expect(tab.dialog).not_to_contain_text("will wait")
    tab.click("Deal")
    tab.expect_moves(0)
    expect(tab.message).to_contain_text("9:00, your time")
    tab.api.act(tab.api.play(tab.game, "draw"), "abandon").ok()
    tab.click("New")
    tab.choose("Daily")
    tab.click("Deal")
    expect(tab.message).to_have_text("This try at the daily deal is unranked.")


def test_closing_new_game_calls_off_a_deal_that_waits_for_the_network(new_tab):
    tab = new_tab()
    tab.failures_expected = True
    tab.page.clock.install()
    tab.deal(line="AD>f")
    tab.page.context.set_offline(True)
    tab.click("New", "Deal")
    expect(tab.dialog).to_contain_text("No connection")
    tab.click("Close")
    assert tab.message.inner_text() == ""
    tab.page.context.set_offline(False)
    tab.page.clock.fast_forward(10_000)
    tab.tap("stock")
    tab.expect_moves(2)
    assert len(tab.api.get("games/").ok()["results"]) == 1


def test_a_player_who_agreed_to_end_the_game_can_keep_it_while_the_deal_waits(tab, started):
    tab.failures_expected = True
    tab.open_link(SORTED)
    expect(tab.dialog).to_be_visible()
    listing = "**/games/?status=active*"
    delay = Delay(tab, listing)
    with tab.page.expect_request(listing):
        tab.click("End it and deal")
    tab.click("Keep my game")
    delay.end()
    tab.tap("stock")
    tab.expect_moves(2)
    tab.visit().expect_moves(2)
    expect(tab.dialog).to_have_count(0)


def test_a_deal_called_off_before_the_first_game_came_leaves_no_bare_table(tab):
    delay = Delay(tab, "**/games/?status=active*")
    with tab.page.expect_request("**/games/?status=active*"):
        tab.page.goto(tab.url)
    tab.click("New", "Deal", "Close")
    delay.end()
    tab.expect_moves(0)


def test_a_deal_that_was_called_off_too_late_is_shown_and_explained(tab, started):
    delay = Delay(tab, DEAL)
    with tab.page.expect_request(DEAL):
        tab.click("New", "Deal")
    tab.page.evaluate("0")  # lets the route's handler run
    dealt = delay.held[0].fetch().json()
    tab.click("Close")
    expect(tab.message).to_contain_text("had already reached the server")
    tab.expect_moves(0)
    assert tab.game["id"] == dealt["id"]


def test_new_takes_a_number_or_a_pasted_deal_and_keeps_what_it_cannot_read(tab):
    tab.failures_expected = True
    tab.click("New")
    tab.choose("Custom")
    field = tab.dialog.get_by_label("Number or cards")
    field.fill("7H 8S")
    tab.click("Deal")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value("7H 8S")
    field.fill(" #24 ")
    tab.dialog.get_by_label("The number is from").select_option("KPatience")
    tab.click("Deal")
    expect(tab.dialog).to_have_count(0)
    assert tab.game["deal"]["deck"] == format_deck(parse_deck("kpatience:24"))
    tab.click("New")
    tab.choose("Custom")
    field.fill(SORTED.lower().replace(" ", ",\n"))
    tab.click("Deal")
    expect(tab.dialog).to_have_count(0)
    assert tab.game["deal"]["deck"] == SORTED
