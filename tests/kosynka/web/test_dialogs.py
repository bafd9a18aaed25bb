"""New, History and Leaderboards, and what all dialogs share."""

import re

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.tabs import faces_of

pytestmark = pytest.mark.browser


def deal(tab, *options):
    tab.click("New")
    for option in options:
        tab.dialog.get_by_role("radio", name=option).check()
    tab.click("Deal")
    expect(tab.dialog).to_have_count(0)
    return tab.game


def test_the_chosen_deal_is_dealt_and_remembered(tab):
    game = deal(tab, "Draw three", "Winnable", "Easy")
    assert (game["draw"], game["deal"]["difficulty"]) == (3, "easy")
    tab.expect_moves(0)
    again = deal(tab.visit())
    assert again["id"] != game["id"]
    assert (again["draw"], again["deal"]["difficulty"]) == (3, "easy")
    assert deal(tab, "Random")["deal"]["kind"] == "random"


def test_new_shows_the_rules_that_a_deal_names_and_remembers_a_numbers_program(tab):
    tab.click("New")
    tab.choose("Custom")
    tab.dialog.get_by_label("Number or cards").fill("https://greenfelt.net/klondike3?game=90")
    expect(tab.dialog).to_contain_text("This deal names its own rules: draw three.")
    expect(tab.dialog.get_by_role("radio", name="Draw three")).to_be_checked()
    tab.choose("Draw one")  # the player's own choice wins
    tab.click("Deal")
    expect(tab.page.locator("#deal")).to_contain_text("Draw one · Green Felt #90")

    for number in ("24", "25"):
        tab.click("New")
        tab.choose("Custom")
        tab.dialog.get_by_label("Number or cards").fill(number)
        if number == "24":
            tab.dialog.get_by_label("The number is from").select_option("KPatience")
        tab.click("Deal")
        expect(tab.page.locator("#deal")).to_contain_text(f"KPatience #{number}")
    tab.click("History")
    expect(tab.dialog).to_contain_text("KPatience #25")


def test_the_daily_deal_is_played_beside_the_ordinary_game(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    api, ordinary = tab.api, tab.game
    with tab.page.expect_response("**/pause/"):
        assert deal(tab, "Daily")["deal"]["kind"] == "daily"
    assert not api.read(ordinary)["clock"]["running"]
    tab.tap("stock", "stock")
    tab.expect_moves(2)
    tab.visit().expect_moves(2)
    tab.click("New")
    expect(tab.dialog).to_contain_text("will stay on record as unfinished")
    tab.dialog.get_by_role("button", name="Continue").click()
    tab.expect_moves(1)
    tab.click("New", "Restart this game")
    tab.expect_moves(0)
    assert tab.game["id"] == ordinary["id"]


def test_restart_spares_a_game_that_came_to_the_table_behind_the_dialog(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    ordinary = tab.game
    deal(tab, "Daily")
    tab.tap("stock", "stock")
    tab.expect_moves(2)
    tab.click("New")
    expect(tab.dialog.get_by_role("button", name="Continue")).to_be_visible()
    resume = """async id => {
        const home = document.querySelector("script[src$='main.js']").src;
        await (await import(new URL("game/dealer.js", home))).resumeGame(id);
    }"""
    tab.page.evaluate(resume, ordinary["id"])
    tab.click("Restart this game")
    expect(tab.dialog.get_by_role("button", name="Continue")).to_contain_text("Daily")
    tab.expect_moves(1)


def test_history_pages_through_games_and_replays_one(tab):
    api, opening = tab.api, tab.faces()
    played = api.play(tab.game, "AD>f draw 7H>t3")
    for _ in range(20):
        api.play(api.deal(), "draw")
    tab.visit().click("History")
    games = tab.dialog.get_by_role("listitem")
    expect(games).to_have_count(20)
    tab.click("Show more")
    expect(games.nth(20)).to_contain_text(re.compile("Unfinished.*3 moves"))
    games.last.get_by_role("button", name="Replay").click()
    expect(tab.dialog).to_contain_text("0 / 3")
    assert tab.faces("dialog") == opening
    tab.click("Next move")
    expect(tab.dialog).to_contain_text("1 / 3")
    tab.click("Play")
    expect(tab.dialog).to_contain_text("3 / 3")
    assert tab.faces("dialog") == faces_of(played["board"])
    tab.dialog.get_by_role("slider").fill("0")
    assert tab.faces("dialog") == opening
    tab.page.go_back()
    expect(games).to_have_count(21)
    expect(games.last.get_by_role("button", name="Replay")).to_be_in_viewport()
    expect(games.first).not_to_be_in_viewport()
    games.last.get_by_role("button", name="Replay").click()
    expect(tab.dialog).to_contain_text("0 / 3")
    tab.dialog.dispatch_event("cancel")  # Android's Back
    expect(games).to_have_count(21)
    tab.dialog.get_by_role("radio", name="Fastest wins").check()
    expect(tab.dialog).to_contain_text("No ranked wins yet.")


def test_the_browsers_back_closes_a_dialog_and_then_leaves(blank_tab):
    tab = blank_tab
    tab.page.goto(tab.url + "/healthz")
    tab.visit().click("Rules")
    expect(tab.dialog).to_be_visible()  # dialogs load after the table
    tab.page.go_back()
    expect(tab.dialog).to_have_count(0)
    tab.click("Rules", "Close")
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("**/healthz")


def test_back_goes_through_each_earlier_dialog_and_skips_the_steps_on_the_way(tab):
    title = tab.dialog.get_by_role("heading", level=2)
    tab.click("Contests", "New contest")
    tab.dialog.get_by_label("Username").fill(f"p{tab.game['id'][:8]}")
    tab.click("Continue")
    tab.choose("Random")
    tab.click("Make the contest", "Go to the contest", "Play", "I have an account")
    for expected in ("Round 1", "Contest", "Contests"):
        tab.page.go_back()
        expect(title).to_have_text(expected)
    expect(tab.dialog).to_contain_text("0 entrants")  # the list is read again
    tab.page.go_back()
    expect(tab.dialog).to_have_count(0)


def test_the_players_own_row_stays_in_sight_on_a_leaderboard(tab):
    def standing(rank, name):
        return {"rank": rank, "value": 1000 * rank, "player": {"id": name, "display_name": name}}

    page = {"results": [standing(at, f"p{at}") for at in range(1, 21)], "next": None, "total": 70}
    page["me"] = standing(65, "Маша🌸")
    tab.page.route("**/leaderboards/time/?*=daily*", lambda route: route.fulfill(json=page))
    tab.click("Leaderboards")
    tab.choose("Time", "Daily deal")
    expect(tab.dialog.locator(".mine td")).to_have_text(["Маша🌸 (you)", "1:05"])
    expect(tab.dialog.locator(".mine td").last).to_be_in_viewport()
    expect(tab.dialog.get_by_text("p20", exact=True)).not_to_be_in_viewport()


def test_a_dialog_offers_no_other_try_at_what_is_refused(tab):
    tab.failures_expected = True
    refusal = {"code": "contest_in_progress", "detail": "Not while the contest is open."}
    tab.page.route("**/me/stats/", lambda route: route.fulfill(status=409, json=refusal))
    tab.click("Statistics")
    expect(tab.dialog).to_contain_text(refusal["detail"])
    expect(tab.button("Try again")).to_have_count(0)


def test_a_dialog_that_cannot_load_offers_another_try(tab):
    tab.failures_expected = True
    tab.page.route("**/me/stats/", lambda route: route.abort(), times=1)
    tab.click("Statistics")
    expect(tab.dialog.locator(".content").get_by_role("alert")).to_contain_text("No connection")
    tab.click("Try again")
    expect(tab.dialog).to_contain_text("No games yet.")
    tab.page.mouse.click(2, 400)
    expect(tab.dialog).to_have_count(0)
