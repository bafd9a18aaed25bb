"""The win's dialog, and where a win shows afterwards."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.decks import SORTED, SORTED_LINE

pytestmark = pytest.mark.browser


def win(tab):
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("Best time")


def make_ranked(tab, server):
    """No route ranks a deck that the player knows."""
    script = f"Game.objects.filter(id='{tab.game['id']}').update(forfeit='')"
    server.run("shell", "-c", script, check=True)


def figure(tab, name):
    return tab.dialog.locator("dl > div").filter(has=tab.page.get_by_text(name, exact=True))


@pytest.mark.parametrize("rules", [{}, {"passes": 2}], ids=["plain", "limited"])
def test_a_ranked_win_shows_in_its_dialog_statistics_and_leaderboards(blank_tab, server, rules):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE + " draw" * 24, **rules)
    make_ranked(tab, server)
    win(tab)
    game, figures = tab.game, tab.api.get("me/stats/").ok()
    minutes, seconds = divmod(game["clock"]["elapsed_ms"] // 1000, 60)
    assert not game["clock"]["plausible"], "so its time is no record"
    expect(figure(tab, "Time")).to_have_text(f"Time{minutes}:{seconds:02}")
    expect(figure(tab, "Moves")).to_have_text(f"Moves{game['moves']}Your record")
    rank = tab.api.get(f"leaderboards/moves/?clean=true&{urlencode(rules)}").ok()["me"]["rank"]
    expect(figure(tab, "Rank by moves")).to_have_text(f"Rank by moves{rank}")

    tab.click("Close", "Statistics")
    wins = tab.dialog.get_by_role("row", name=re.compile("^Wins")).get_by_role("cell")
    expect(wins).to_have_text(["1", "1", "—" if rules else "0"])

    tab.click("Close", "Leaderboards")
    tab.dialog.get_by_role("radio", name="Moves").check()
    mine = [f"{figures['player']['username']} (you)", str(game["moves"])]
    expect(tab.dialog.locator(".mine td")).to_have_text(mine)
    expect(tab.dialog).to_contain_text("games with no undo or hint")
    tab.click(mine[0])
    expect(tab.dialog).to_contain_text(f"0 / {game['moves']}")
    tab.click("Back")
    tab.dialog.get_by_role("radio", name="Draw three").check()
    expect(tab.dialog).to_contain_text(re.compile("on this board yet"))


def test_a_win_with_an_undo_has_no_rank_that_leaderboards_would_not_show(blank_tab, server):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE + " draw")
    make_ranked(tab, server)
    tab.click("Undo")
    tab.expect_moves(27)
    win(tab)
    assert tab.api.get("leaderboards/moves/").ok()["me"], "it is among all games"
    expect(figure(tab, "Rank by moves")).to_have_text("Rank by moves—")
    expect(tab.dialog).to_contain_text("Only wins with no undo or hint count")
    tab.click("Close", "Statistics")
    expect(tab.dialog).to_contain_text("Fewest moves")
    expect(tab.dialog).not_to_contain_text("Rank by moves")


def test_a_shared_link_gives_a_friend_the_same_deal(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).deal(SORTED)
    opening = tab.faces()
    win(tab.deal(SORTED, line=SORTED_LINE))
    tab.click("Share")
    expect(tab.dialog).to_contain_text("The link is copied.")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{tab.url}/?draw=1&deck={SORTED.replace(' ', '')}"
    assert new_tab().visit(link.removeprefix(tab.url)).faces() == opening


def test_a_daily_win_says_when_it_can_be_shared_and_invites_a_guest_to_register(new_tab):
    tab = new_tab(timezone_id="Europe/Moscow").deal(SORTED, line=SORTED_LINE)

    def as_daily(route):
        game = route.fetch().json()
        game["deal"] |= {"kind": "daily", "date": "2099-03-01", "deck": None}
        game["deal"]["ends_at"] = "2099-03-02T00:00:00Z"
        route.fulfill(
            json=game | {"unranked_reason": "disqualified", "unranked_detail": "too_fast"}
        )

    tab.page.route("**/auto-collect/", as_daily)
    tab.page.route("**/leaderboards/**", lambda route: route.fulfill(json={"me": None}))
    win(tab)
    expect(tab.dialog).to_contain_text(re.compile("shared after 2 March.* 0?3:00"))
    expect(figure(tab, "Days in a row")).to_have_text("Days in a row0")
    expect(tab.dialog).to_contain_text("faster than a person plays")
    expect(tab.button("Share")).to_have_count(0)
    tab.click("Register")
    expect(tab.dialog.get_by_label("Username")).to_be_visible()
