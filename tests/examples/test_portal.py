import pytest
from playwright.sync_api import expect

from tests.browsers import running_chromium
from tests.examples.programs import application, one_tap_from_a_win, running_example
from tests.postgres import free_port

pytestmark = pytest.mark.browser


def test_a_win_in_the_frame_earns_one_star_though_the_token_was_revoked(server):
    port = free_port()
    portal = f"http://localhost:{port}"
    key = application(server, "--origin", portal)
    key.call("PUT", "app/players/user-42/").ok(201)
    game = one_tap_from_a_win(key, "user-42")
    with (
        running_example("portal/server.py", server, key.token, PORT=str(port)) as process,
        running_chromium() as browser,
    ):
        assert portal in process.stdout.readline()
        page = browser.new_page(reduced_motion="reduce")
        page.goto(portal)

        def claim():
            return page.request.post(f"{portal}/wins/{game['id']}").text()

        collect = page.frame_locator("#game").get_by_role("button", name="Collect")
        expect(collect).to_be_enabled()
        assert claim() == "0"
        key.call("DELETE", "app/players/user-42/tokens/").ok(204)
        collect.click()
        expect(page.locator("#stars")).to_have_text("1")
        assert claim() == "1"
    assert key.get("app/players/user-42/").ok()["display_name"] == "Иван Петров"
