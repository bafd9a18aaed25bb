"""The panel over real HTTP, as a new operator meets it."""

import pytest
from playwright.sync_api import expect

from tests.browsers import running_chromium
from tests.clients import PASSWORD, RemoteApi
from tests.servers import running_server

pytestmark = pytest.mark.browser

OPERATOR = {"DJANGO_SUPERUSER_USERNAME": "Оператор", "DJANGO_SUPERUSER_PASSWORD": PASSWORD}


@pytest.fixture
def page():
    with running_chromium() as browser:
        yield browser.new_page()


def test_an_operator_steps_through_a_game_rules_on_it_and_exports(page):
    faults = []
    page.on("pageerror", faults.append)
    page.on("response", lambda answer: answer.status >= 400 and faults.append(answer.url))
    with running_server("--workers", "1", **OPERATOR) as server:
        server.run("createsuperuser", "--noinput", check=True)
        server.run("create_application", "Portal", check=True)  # it adds a column to the games
        wide = RemoteApi(server.url).register("Щ" * 30)
        wide.deal()
        api = RemoteApi(server.url).register("Маша")
        waste = api.play(api.deal(), "draw draw draw")["board"]["waste"]
        page.goto(f"{server.url}/admin/")
        page.get_by_label("Username").fill("оператор")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Active games").click()
        page.locator(".field-dealt a").first.click()

        def at_step(number):
            expect(page.get_by_role("status")).to_have_text(f"Step {number} of 3", timeout=30_000)
            cards = page.locator("[data-pile=waste] [data-card]").all()
            assert [card.get_attribute("data-card") for card in cards] == waste[:number]

        at_step(3)
        page.evaluate("window.stayed = true")
        page.get_by_role("link", name="Step back").click()
        at_step(2)
        page.keyboard.press("ArrowLeft")
        at_step(1)
        page.get_by_role("slider").fill("0")
        at_step(0)
        page.get_by_role("button", name="Play through").click()
        at_step(3)
        assert page.evaluate("window.stayed")

        page.get_by_role("button", name="Русский").click()
        page.get_by_role("link", name="Шаг назад").click()
        page.wait_for_url("**step=2*")
        page.get_by_role("button", name="Дисквалифицировать").click()
        expect(page.locator(".messagelist")).to_contain_text("Дисквалификация")
        expect(page.get_by_role("status")).to_have_text("Шаг 2 из 3")
        page.get_by_role("link", name="Закрыть").click()
        assert "status__exact=active" in page.url
        page.set_viewport_size({"width": 1366, "height": 768})
        assert page.locator(".results").evaluate("list => list.scrollWidth <= list.clientWidth")
        page.locator("#searchbar").fill("маш")  # and the search is not applied
        with page.expect_download() as download:
            page.get_by_role("link", name="Выгрузить в CSV").click()
        _heading, row = download.value.path().read_text("utf-8-sig").splitlines()
        assert {"Маша", "disqualified"} <= set(row.split(";"))

        page.set_viewport_size({"width": 375, "height": 700})
        for view in ("change", "history", "delete", "password"):
            page.goto(f"{server.url}/admin/players/player/{wide.player['id']}/{view}/")
            assert page.evaluate("document.documentElement.scrollWidth") == 375, view
    assert not faults
