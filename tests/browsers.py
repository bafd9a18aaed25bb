"""Chromium, driven by Playwright, and axe's accessibility checks."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.needs import missing
from tests.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000  # reached only by a failure, or on a very busy machine
# The headless shell builds no window around a page, and so opens one for a third less.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def running_chromium():
    """While this is open an event loop runs in the thread, and Django refuses to use the database.

    So hold it in a fixture of at most package scope.
    """
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        missing("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


def axe_findings(page):
    """The serious and critical ones, as `rule: elements`."""
    if not AXE.exists():
        missing("axe-core is not installed: run `npm install`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")  # a script tag would break the page's policy
    violations = page.evaluate(
        "async () => (await axe.run({preload: false, resultTypes: ['violations']})).violations"
    )
    return [
        f"{violation['id']}: {[node['html'] for node in violation['nodes']]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
