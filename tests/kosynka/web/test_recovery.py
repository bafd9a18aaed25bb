"""A forgotten password, from adding an address to finding the same games."""

import pytest
from playwright.sync_api import expect

from tests.clients import PASSWORD
from tests.kosynka.web.test_account import fill_in, submit
from tests.mail import mailbox  # noqa: F401
from tests.servers import running_server

pytestmark = pytest.mark.browser

ADDRESS = "masha@example.org"
PUBLIC_URL = "https://cards.example.org"


@pytest.fixture
def server(mailbox):  # noqa: F811
    with running_server("--workers", "1", **mailbox.environment(PUBLIC_URL)) as running:
        yield running


def test_a_player_who_forgets_the_password_gets_back_to_their_games(tab, new_tab, mailbox):  # noqa: F811
    tab.tap("AD")
    tab.expect_moves(1)
    fill_in(tab, "Register", Username="Маша", Password=PASSWORD)
    expect(tab.message).to_contain_text("You are registered")
    fill_in(tab, "Add an email address", Email_address=ADDRESS, Password=PASSWORD)
    tab.click("Done")
    tab.visit(mailbox.next_letter().link.removeprefix(PUBLIC_URL))
    expect(tab.dialog).to_contain_text("The address is confirmed")
    tab.click("Done", "Account")
    expect(tab.dialog).to_contain_text(ADDRESS)
    game = tab.game

    other = new_tab().visit()
    other.click("Account", "Log in", "Forgot your password?")
    submit(other, "Send me a link", Email_address=ADDRESS)
    expect(other.dialog).to_contain_text("a letter is on its way")
    letter = mailbox.next_letter()
    other.page.goto("about:blank")
    other.visit(letter.link.removeprefix(PUBLIC_URL))
    assert letter.code not in other.page.evaluate("location.href + JSON.stringify(sessionStorage)")
    submit(other, "Save and log in", New_password="a black jack below")
    other.expect_moves(1)
    assert other.game["id"] == game["id"]
    expect(other.dialog).to_have_count(0)

    other.failures_expected = tab.failures_expected = True
    other.visit(letter.link.removeprefix(PUBLIC_URL))
    submit(other, "Save and log in", New_password="a link works only once")
    expect(other.dialog.get_by_role("alert")).not_to_be_empty()
    expect(other.button("Ask for a new link")).to_be_visible()


def test_a_reset_in_the_browser_that_is_playing_makes_no_guest(tab, mailbox):  # noqa: F811
    tab.failures_expected = True  # the reset revokes the token that the clock is paused with
    api = tab.api.register("Маша")
    api.call("PUT", "me/email/", {"email": ADDRESS, "password": PASSWORD}).ok(202)
    api.post("auth/email/confirm/", {"code": mailbox.next_letter().code}).ok(204)
    api.post("auth/reset/", {"email": ADDRESS}).ok(202)
    tab.tap("AD")
    tab.expect_moves(1)
    game, sent = tab.game, []
    tab.page.on("request", lambda request: sent.append(request.url))
    tab.visit(mailbox.next_letter().link.removeprefix(PUBLIC_URL))
    submit(tab, "Save and log in", New_password="a black jack below")
    expect(tab.message).to_contain_text("You are logged in")
    tab.expect_moves(1)
    assert tab.game["id"] == game["id"]
    assert [url for url in sent if url.endswith("/auth/guest/")] == []
