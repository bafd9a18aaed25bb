"""Around the game: deals, being stuck, the win, history and leaderboards."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.data import cases
from tests.kosynka.web.decks import SORTED, SORTED_LINE, SPOILT, SPOILT_LINE
from tests.kosynka.web.tabs import Delay, faces_of

pytestmark = pytest.mark.browser


def deal(tab, *options):
    tab.click("New")
    for option in options:
        tab.dialog.get_by_role("radio", name=option).check()
    tab.click("Deal")
    expect(tab.dialog).to_have_count(0)
    return tab.game


def win(tab):
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("Best time")


def figure(tab, name):
    return tab.dialog.locator("dl > div").filter(has=tab.page.get_by_text(name, exact=True))


def test_the_chosen_deal_is_dealt_and_remembered(tab):
    game = deal(tab, "Draw three", "Winnable", "Easy")
    assert (game["draw"], game["deal"]["difficulty"]) == (3, "easy")
    tab.expect_moves(0)
    again = deal(tab.visit())
    assert again["id"] != game["id"]
    assert (again["draw"], again["deal"]["difficulty"]) == (3, "easy")
    assert deal(tab, "Random")["deal"]["kind"] == "random"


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
    expect(tab.dialog).to_contain_text("unranks the game")
    tab.click("Back to the last winnable position")
    tab.expect_moves(last_winnable)
    expect(tab.message).to_contain_text("can be won from here")


@pytest.mark.parametrize("rules", [{}, {"passes": 2}], ids=["plain", "limited"])
def test_a_ranked_win_shows_in_its_dialog_statistics_and_leaderboards(blank_tab, server, rules):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE + " draw" * 24, **rules)
    # No route ranks a deck that the player knows.
    rank = f"Game.objects.filter(id='{tab.game['id']}').update(forfeit='')"
    server.run("shell", "-c", rank, check=True)
    win(tab)
    game, figures = tab.game, tab.api.get("me/stats/").ok()
    minutes, seconds = divmod(game["clock"]["elapsed_ms"] // 1000, 60)
    expect(figure(tab, "Time")).to_have_text(f"Time{minutes}:{seconds:02}Your record")
    expect(figure(tab, "Moves")).to_have_text(f"Moves{game['moves']}Your record")
    rank = tab.api.get(f"leaderboards/moves/?{urlencode(rules)}").ok()["me"]["rank"]
    expect(figure(tab, "Rank by moves")).to_have_text(f"Rank by moves{rank}")

    tab.click("Close", "Statistics")
    wins = tab.dialog.get_by_role("row", name=re.compile("^Wins")).get_by_role("cell")
    expect(wins).to_have_text(["1", "1", "—" if rules else "0"])

    tab.click("Close", "Leaderboards")
    tab.dialog.get_by_role("radio", name="Moves").check()
    mine = [f"{figures['player']['username']} (you)", str(game["moves"])]
    expect(tab.dialog.locator(".mine td")).to_have_text(mine)
    tab.dialog.get_by_role("radio", name="Draw three").check()
    expect(tab.dialog).to_contain_text(re.compile("on this board yet"))


def test_a_shared_link_gives_a_friend_the_same_deal(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).deal(SORTED)
    opening = tab.faces()
    win(tab.deal(SORTED, line=SORTED_LINE))
    tab.click("Share")
    expect(tab.dialog).to_contain_text("The link is copied.")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{tab.url}/?draw=1&deck={SORTED.replace(' ', '')}"
    assert new_tab().visit(link.removeprefix(tab.url)).faces() == opening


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
    expect(tab.dialog).to_contain_text("No wins yet.")


def test_the_browsers_back_closes_a_dialog_and_then_leaves(blank_tab):
    tab = blank_tab
    tab.page.goto(tab.url + "/healthz")
    tab.visit().click("Rules")
    tab.page.go_back()
    expect(tab.dialog).to_have_count(0)
    tab.click("Rules", "Close")
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("**/healthz")


def test_closing_stuck_while_the_solver_works_still_shows_that_the_game_is_unranked(blank_tab):
    tab = blank_tab.visit()
    stuck = {"move": None, "message": "No way on.", "stuck": True}
    tab.page.route("**/hint/", lambda route: route.fulfill(json=stuck))
    delay = Delay(tab, "**/analysis/")
    tab.click("Hint")
    expect(tab.dialog).to_be_visible()
    tab.click("Back to the last winnable position", "Close")
    expect(tab.message).to_contain_text("will unrank this game")
    delay.end()
    expect(tab.message).to_contain_text("The solver has answered")
    expect(tab.page.locator("#deal")).to_contain_text("unranked")


def test_the_daily_board_opens_on_time_and_the_players_own_row_is_pinned(tab):
    def standing(rank, name):
        return {"rank": rank, "value": 1000 * rank, "player": {"id": name, "display_name": name}}

    page = {"results": [standing(at, f"p{at}") for at in range(1, 21)], "next": None, "total": 70}
    page["me"] = standing(65, "Маша🌸")
    tab.page.route("**/leaderboards/time/?*=daily*", lambda route: route.fulfill(json=page))
    tab.click("Leaderboards")
    tab.choose("Daily deal")
    expect(tab.dialog.get_by_role("radio", name="Time", exact=True)).to_be_checked()
    expect(tab.dialog.locator(".mine td")).to_have_text(["Маша🌸 (you)", "1:05"])
    expect(tab.dialog.locator(".mine td").last).to_be_in_viewport()
    expect(tab.dialog.get_by_text("p20", exact=True)).not_to_be_in_viewport()


def test_a_daily_win_says_when_it_can_be_shared_and_invites_a_guest_to_register(new_tab):
    tab = new_tab(timezone_id="Europe/Moscow").deal(SORTED, line=SORTED_LINE)

    def as_daily(route):
        game = route.fetch().json()
        game["deal"] |= {"kind": "daily", "date": "2099-03-01", "deck": None}
        route.fulfill(
            json=game | {"unranked_reason": "disqualified", "unranked_detail": "too_fast"}
        )

    tab.page.route("**/auto-collect/", as_daily)
    tab.page.route("**/leaderboards/**", lambda route: route.fulfill(json={"me": None}))
    win(tab)
    expect(tab.dialog).to_contain_text(re.compile("shared after 2 March.* 0?3:00"))
    expect(tab.dialog).to_contain_text("faster than a person plays")
    expect(tab.button("Share")).to_have_count(0)
    tab.click("Register")
    expect(tab.dialog.get_by_label("Username")).to_be_visible()


def test_a_dialog_that_cannot_load_offers_another_try(tab):
    tab.failures_expected = True
    tab.page.route("**/me/stats/", lambda route: route.abort(), times=1)
    tab.click("Statistics")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("No connection")
    tab.click("Try again")
    expect(tab.dialog).to_contain_text("Win rate")
    tab.page.mouse.click(2, 400)
    expect(tab.dialog).to_have_count(0)
