import pytest
from playwright.sync_api import expect

from tests.browsers import running_chromium
from tests.clients import RemoteApi

pytestmark = [pytest.mark.browser, pytest.mark.databaseless]


def test_the_page_starts_with_auth_and_keeps_a_token_until_logout(server):
    api = RemoteApi(server.url).sign_in()
    with running_chromium() as browser:
        page = browser.new_page()

        def execute(operation):
            block = page.locator(f"[id$='-{operation}']")
            block.locator(".opblock-summary-control").click()
            block.get_by_role("button", name="Execute").click()
            return block.locator(".live-responses-table")

        page.goto(f"{server.url}/api/v1/docs/")
        expect(page.locator(".opblock-tag").first).to_have_attribute("data-tag", "auth")
        page.locator(".auth-wrapper .authorize").click()
        page.locator(".auth-container input").fill(api.token)
        page.locator(".auth-container .authorize").click()
        page.reload()
        expect(execute("get_me")).to_contain_text(api.player["username"])
        expect(execute("log_out")).to_contain_text("204")
        expect(page.locator(".auth-wrapper .authorize.unlocked")).to_be_visible()
        assert api.token not in page.evaluate("JSON.stringify(localStorage)")
