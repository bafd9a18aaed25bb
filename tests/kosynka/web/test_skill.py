"""Rated games, the skill over time, and the leaderboards' first page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_findings

pytestmark = pytest.mark.browser


def test_a_rated_game_ends_with_its_luck_and_moves_the_players_skill(tab):
    api = tab.api
    for _ in range(9):
        api.act(api.deal(rated=True), "abandon").ok()
    tab.visit().click("New")
    tab.choose("Rated")
    expect(tab.dialog).to_contain_text("dealing again is a loss")
    tab.click("Deal")
    expect(tab.page.locator("#deal")).to_contain_text("Rated")
    game = tab.game
    tab.click("New")
    expect(tab.dialog).to_contain_text("will count as a loss")
    tab.click("Deal")

    expect(tab.dialog).to_contain_text("Your rated game is over")
    after, before = api.get("me/skill/?draw=1&limit=2").ok()["results"]
    assert after["game"] == game["id"]
    points = f"{round(100 * after['result'])}".replace("-", "−")
    expect(tab.dialog).to_contain_text(f"this loss scores {points}.")
    expect(tab.dialog).to_contain_text(f"Skill: {before['win_rate']:.0%} → {after['win_rate']:.0%}")
    tab.click("On to the new game", "Statistics")
    expect(tab.dialog.get_by_role("img")).to_have_accessible_name(re.compile("over 10 games"))
    expect(tab.dialog).to_contain_text("The band shows")
    assert axe_findings(tab.page) == []
    tab.click("Close", "Leaderboards")
    expect(tab.dialog.get_by_role("radio", name="Skill")).to_be_checked()
    expect(tab.dialog.locator(".mine")).to_contain_text(f"{after['win_rate']:.0%} over 10 games")

    tab.click("Close", "New", "Give up")
    expect(tab.button("Deal again")).to_be_visible()
    assert tab.game["status"] == "abandoned"
