"""One whole game in Firefox, with cookies and storage blocked. `.ci/steps/firefox` runs it."""

from urllib.parse import urlencode

import pytest

from tests.clients import RemoteApi
from tests.kosynka.web.decks import SPOILT
from tests.kosynka.web.marionette import running_firefox

pytestmark = pytest.mark.browser

_KEEP_ERRORS = """document.body.dataset.errors = "";
for (const type of ["error", "unhandledrejection"])
    window.addEventListener(type, e => document.body.dataset.errors += e.message ?? e.reason)"""
_COUNT = "return document.querySelectorAll(arguments[0]).length"


def test_a_game_is_won_in_firefox_with_cookies_blocked(server, tmp_path):
    solver = RemoteApi(server.url).sign_in()
    solution = solver.act(solver.deal(deck=SPOILT, draw=3), "analysis").ok()["solution"]
    preferences = {"network.cookie.cookieBehavior": 2, "ui.prefersReducedMotion": 1}
    with running_firefox(tmp_path, preferences) as firefox:
        firefox.send("Navigate", url=f"{server.url}/?{urlencode({'draw': 3, 'deck': SPOILT})}")
        firefox.run(_KEEP_ERRORS)
        assert firefox.run("try { window.localStorage } catch { return 'blocked' }") == "blocked"
        firefox.find("[data-moves='0']")
        for count, move in enumerate(solution, 1):
            if move["card"]:
                firefox.drag(f"[data-card='{move['card']}']", f"[data-pile={move['to']}]")
            else:
                firefox.click("[data-pile=stock]")
            firefox.find(f"[data-moves='{count}']")
            if firefox.run(_COUNT, "#collect:not([hidden])"):
                break
        firefox.click("#collect")
        firefox.find("dialog .facts")
        assert "You won!" in firefox.run("return document.querySelector('dialog').innerText")
        assert firefox.run(_COUNT, "[data-pile^=f] [data-card]") == 52
        assert firefox.run("return document.body.dataset.errors") == ""
