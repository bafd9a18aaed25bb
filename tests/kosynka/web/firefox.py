"""One whole game in Firefox, with cookies and storage blocked. `.ci/steps/firefox` runs it."""

import pytest
from playwright.sync_api import expect

from tests.browsers import PATIENCE_MS, running_firefox
from tests.clients import RemoteApi
from tests.kosynka.web.decks import SPOILT
from tests.kosynka.web.tabs import DESKTOP, Tab

pytestmark = pytest.mark.browser


def test_a_game_is_won_in_firefox_with_cookies_blocked(server):
    solver = RemoteApi(server.url).sign_in()
    game = solver.deal(deck=SPOILT, draw=3)
    solution = solver.act(game, "analysis").ok()["solution"]
    preferences = {"network.cookie.cookieBehavior": 2, "ui.prefersReducedMotion": 1}
    with running_firefox(preferences) as firefox:
        page = firefox.new_context(**DESKTOP).new_page()
        page.set_default_timeout(PATIENCE_MS)
        tab = Tab(page, server.url).deal(SPOILT, draw=3)
        assert (
            page.evaluate("() => { try { localStorage } catch { return 'blocked' } }") == "blocked"
        )
        for count, move in enumerate(solution, 1):
            if move["card"]:
                tab.drag(move["card"], move["to"])
            else:
                tab.tap("stock")
            page.wait_for_selector(f"[data-moves='{count}']")
            if page.locator("#collect").is_visible():
                page.locator("#collect").click()
                break
        expect(tab.dialog).to_contain_text("You won!")
        expect(tab.dialog).to_contain_text("Best time")
        assert [len(cards) for pile, cards in tab.faces().items() if pile[0] == "f"] == [13] * 4
    assert tab.errors == []
