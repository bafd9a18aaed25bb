import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.clients import LocalApi
from tests.servers import running_server

pytest.register_assert_rewrite("tests.stats.checks")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

DATABASELESS = ("tests/games/rules/", "tests/games/solver/")
SLOW = (
    "tests/config/test_commands.py",
    "tests/examples/",
    "tests/faults/",
    "tests/kosynka/client/test_library.py",
    "tests/kosynka/http/test_metrics.py",
    "tests/kosynka/server/",
    "tests/stats/test_demo.py",
    "tests/stats/test_races.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    if len({item.nodeid for item in items}) < len(items):
        raise pytest.UsageError("Some tests share an id, so xdist would run only one of them.")
    for item in items:
        if item.nodeid.startswith(DATABASELESS):
            item.add_marker("databaseless")
        if item.nodeid.startswith("tests/deployment/"):
            item.add_marker("deployment")
        elif item.nodeid.startswith(SLOW) or item.get_closest_marker("browser"):
            item.add_marker("slow")


@pytest.fixture
def visitor(db):
    """A client with no token."""
    return LocalApi()


@pytest.fixture
def api(db):
    """A client signed in as a new guest."""
    return LocalApi().sign_in()


@pytest.fixture
def threaded_db(transactional_db, tmp_path):
    """A database whose threads can wait for each other, which SQLite's cannot in memory."""
    if connection.vendor != "sqlite" or not connection.is_in_memory_db():
        yield
        return
    file = tmp_path / "threaded.sqlite3"
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", str(file))  # shared by all threads
        patch.setattr(connection, "connection", None)  # closing it would lose the database
        yield
        connection.close()


@pytest.fixture(scope="session")
def server():
    with running_server() as running:
        yield running


class StillClock:
    now = datetime(2026, 12, 24, 10, tzinfo=UTC)

    def advance(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def clock(monkeypatch):
    """Time stands still until the test advances it or sets `now`."""
    still = StillClock()
    monkeypatch.setattr("django.utils.timezone.now", lambda: still.now)
    return still
