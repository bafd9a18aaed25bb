"""The Daily button, and the calendar of daily deals."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_findings

pytestmark = pytest.mark.browser


def day_button(tab, day):
    return tab.dialog.locator(".days").get_by_role("button", name=f"{day.day} {day:%B}").first


def test_one_tap_deals_todays_game_and_the_calendar_plays_a_past_day(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    ordinary, today = tab.game, date.fromisoformat(tab.api.get("daily/").ok()["date"])
    tab.click("Daily")
    expect(tab.message).to_contain_text("Your other game will wait.")
    tab.tap("stock")
    tab.expect_moves(1)
    daily = tab.game
    assert daily["deal"]["date"] == str(today)

    tab.click("Calendar")
    expect(day_button(tab, today)).to_have_accessible_name(
        f"{today.day} {today:%B}, today, unfinished"
    )
    expect(tab.button("Next month")).to_be_disabled()
    assert axe_findings(tab.page) == []
    past = (today.replace(day=1) - timedelta(days=1)).replace(day=20)
    tab.click("Previous month")
    day_button(tab, past).click()
    tab.click("End it and deal")
    expect(tab.page.locator("#deal")).to_have_text(f"unranked · Draw one · Daily, 20 {past:%B}")
    assert [tab.api.read(game)["status"] for game in (ordinary, daily)] == ["abandoned", "active"]

    tab.click("Calendar", "Next month")
    day_button(tab, today).click()
    tab.expect_moves(1)
    assert tab.game["id"] == daily["id"]


def test_a_calendar_left_open_past_midnight_deals_the_day_that_is_tapped(tab):
    yesterday = date.fromisoformat(tab.api.get("daily/").ok()["date"]) - timedelta(days=1)
    daily = {"date": str(yesterday), "game": {"status": "won", "started_at": f"{yesterday}T10:00Z"}}
    tab.page.route("**/v1/daily/?*", lambda route: route.fulfill(json=daily))
    tab.click("Daily")
    expect(day_button(tab, yesterday)).to_have_attribute("aria-current", "date")
    tab.page.unroute("**/v1/daily/?*")  # midnight
    day_button(tab, yesterday).click()
    expect(tab.dialog).to_have_count(0)
    assert tab.game["deal"]["date"] == str(yesterday)


def test_the_calendar_shows_each_result_and_only_the_last_366_days_can_be_played(tab):
    days = [("02", "won"), ("03", "won_later"), ("04", "unfinished")]
    month = {
        "days": [{"date": f"2028-02-{day}", "status": status} for day, status in days],
        "streak": 4,
        "best_streak": 9,
    }
    daily = {"date": "2028-02-27", "game": {"status": "won", "started_at": "2028-02-27T10:00:00Z"}}
    tab.page.route("**/v1/daily/?*", lambda route: route.fulfill(json=daily))
    tab.page.route("**/me/daily/?*", lambda route: route.fulfill(json=month))
    tab.click("Daily")  # today's is won, so nothing is dealt
    expect(tab.dialog.locator(".result")).to_have_text("Days in a row4Best streak9")
    first_week = tab.dialog.locator(".days tbody tr").first.get_by_role("cell")
    expect(first_week).to_have_text(["", "1", "2", "3", "4", "5", "6"])
    for name in ("2 February, won on the day", "3 February, won later", "4 February, unfinished"):
        expect(tab.button(name)).to_be_enabled()
    expect(tab.dialog.locator(".days button:disabled")).to_have_text(["28", "29"])
    tab.click(*["Previous month"] * 12)
    expect(tab.dialog.locator(".month")).to_have_text("February 2027")
    expect(tab.button("Previous month")).to_be_disabled()
    expect(tab.dialog.locator(".days button:enabled")).to_have_text(["26", "27", "28"])
