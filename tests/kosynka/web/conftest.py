import pytest

from tests.browsers import PATIENCE_MS, running_chromium
from tests.kosynka.web.relay import running_relay
from tests.kosynka.web.tabs import DESKTOP, Tab


def new_profile(chromium, **options):
    defaults = DESKTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
    profile = chromium.new_context(**defaults | options)
    profile.set_default_timeout(PATIENCE_MS)
    return profile


@pytest.fixture(scope="package")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_page(chromium):
    """Keeps one profile's window open: opening one costs more than most tests do."""
    return new_profile(chromium).new_page()


@pytest.fixture
def open_tab(chromium, server):
    """Opens a tab in a given profile. An error in its console fails the test."""
    tabs = []

    def open_in(profile):
        tabs.append(Tab(profile.new_page(), server.url))
        return tabs[-1]

    yield open_in
    for tab in tabs:
        tab.page.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def new_tab(chromium, open_tab):
    """Opens a tab on another device, with Playwright's options for it."""
    profiles = []

    def open_elsewhere(**options):
        profiles.append(new_profile(chromium, **options))
        return open_tab(profiles[-1])

    yield open_elsewhere
    for profile in profiles:
        profile.close()


@pytest.fixture
def blank_tab(shared_page, open_tab, server):
    """On a desktop that has never been to the site."""
    profile = shared_page.context
    profile.set_offline(False)
    storage = {"origin": server.url, "storageTypes": "local_storage"}
    devtools = profile.new_cdp_session(shared_page)
    devtools.send("Storage.clearDataForOrigin", storage)
    devtools.detach()
    return open_tab(profile)


@pytest.fixture
def relay(server):
    with running_relay(server.url) as running:
        yield running


@pytest.fixture
def tab(blank_tab):
    """At the start of `decks.OPENING`."""
    return blank_tab.deal()
