from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from tests.browsers import running_chromium
from tests.clients import RemoteApi
from tests.kosynka.web.decks import SORTED, SORTED_LINE
from tests.kosynka.web.relay import serving
from tests.servers import ROOT

pytestmark = pytest.mark.browser

FOLDER = ROOT / "examples/front_end"


def test_it_is_at_most_a_hundred_lines():
    assert len((FOLDER / "table.js").read_text().splitlines()) <= 100


def test_a_game_is_won_from_another_origin(server):
    with (
        serving(partial(SimpleHTTPRequestHandler, directory=FOLDER)) as site,
        running_chromium() as browser,
    ):
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        page.goto(f"{site.url}/?server={server.url}")
        expect(page.get_by_role("button", name="Hint")).to_be_enabled()
        api = RemoteApi(server.url)
        api.token = page.evaluate("url => localStorage[`${url}.token`]", server.url)
        game = api.play(api.deal(deck=SORTED), " ".join(SORTED_LINE.split()[:24]))
        page.reload()

        def card(name):
            return page.locator(f"[data-card='{name}']")

        card("7C").drag_to(card("6C"))
        expect(card("7C")).to_have_attribute("data-pile", "fC")
        page.get_by_role("button", name="Undo").click()
        expect(card("7C")).to_have_attribute("data-pile", "t7")
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".hinted")).to_have_attribute("data-card", "7C")
        page.locator(".card[data-pile=stock]").first.click(force=True)
        for name in ("7C", "7D", "7H"):
            card(name).click()
        page.get_by_role("button", name="Collect").click()
        expect(page.get_by_role("status")).to_contain_text("You won")
    assert (api.read(game)["status"], errors) == ("won", [])
