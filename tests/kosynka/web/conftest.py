import pytest

from tests.browsers import PATIENCE_MS, running_chromium
from tests.kosynka.web.tabs import DESKTOP, Tab


@pytest.fixture(scope="package")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def new_tab(chromium, server):
    """Opens a tab in a browser of its own, or `beside` another. A console error fails the test."""
    contexts, tabs = [], []

    def open_tab(beside=None, **options):
        if not beside:
            defaults = DESKTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
            contexts.append(chromium.new_context(**defaults | options))
            contexts[-1].set_default_timeout(PATIENCE_MS)
        context = beside.page.context if beside else contexts[-1]
        tabs.append(Tab(context.new_page(), server.url))
        return tabs[-1]

    yield open_tab
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    """On a desktop, at the start of `decks.OPENING`."""
    return new_tab().deal()
