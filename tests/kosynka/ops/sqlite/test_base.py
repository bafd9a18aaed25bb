import os
import sqlite3
import stat
from contextlib import ExitStack

import pytest
from django.db import IntegrityError, NotSupportedError, OperationalError, ProgrammingError
from django.db.utils import ConnectionHandler

from config.settings import storage
from config.settings.environment import Environment

pytestmark = pytest.mark.databaseless


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """New connections to one file, which wait for the write lock only for a moment."""
    settings = storage.database(Environment({}), tmp_path)
    settings["OPTIONS"]["timeout"] = 0.05
    with django_db_blocker.unblock(), ExitStack() as stack:

        def connect():
            database = ConnectionHandler({"default": settings})["default"]
            stack.callback(database.close)
            return database

        yield connect


def run(database, sql):
    return database.cursor().execute(sql)


@pytest.fixture
def pair(connect):
    first, second = connect(), connect()
    run(first, "CREATE TABLE cards (rank UNIQUE)")
    return first, second


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_has_its_turn_until_it_ends(pair, ending):
    first, second = pair
    run(first, "BEGIN IMMEDIATE")
    assert not first.connection.queue.acquire(0)
    with pytest.raises(OperationalError, match="locked"):
        run(second, "INSERT INTO cards VALUES (1)")
    assert run(second, "WITH c AS (SELECT * FROM cards) SELECT count(*) FROM c").fetchone() == (0,)
    getattr(first, ending)()
    run(second, "INSERT INTO cards VALUES (1)")


def test_a_lone_write_is_committed_within_its_turn(pair):
    first, second = pair
    unread = run(first, "INSERT INTO cards VALUES (1), (2), (3), (4) RETURNING rank")
    assert run(second, "DELETE FROM cards").rowcount == 4
    assert (unread.fetchone(), unread.fetchmany(2), list(unread)) == ((1,), [(2,), (3,)], [(4,)])


def test_a_failed_write_ends_its_turn(pair):
    first, second = pair
    with pytest.raises(IntegrityError):
        run(first, "INSERT INTO cards VALUES (1), (1)")
    run(second, "INSERT INTO cards VALUES (1)")


@pytest.mark.parametrize("sql", ["DELETE FROM cards GIVING rank", "SELECT suit FROM cards"])
def test_bad_sql_is_not_a_busy_database(pair, sql):
    with pytest.raises(ProgrammingError):
        run(pair[0], sql)


def test_sqlite_without_returning_is_refused(connect, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("django.db.backends.base.base.RAN_DB_VERSION_CHECK", set())
    with pytest.raises(NotSupportedError, match=r"SQLite 3\.35 or later .*found 3\.34\.1"):
        connect().ensure_connection()


@pytest.mark.parametrize(("before", "after"), [(None, 0o600), (0o644, 0o600), (0o640, 0o640)])
def test_strangers_cannot_read_the_files(connect, tmp_path, before, after):
    tmp_path.chmod(0o755)
    if before:
        (tmp_path / "kosynka.sqlite3").touch()
        (tmp_path / "kosynka.sqlite3").chmod(before)
    run(connect(), "CREATE TABLE cards (rank)")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    assert modes == {f"kosynka.sqlite3{end}": after for end in ("", "-wal", "-shm", ".queue")}


def test_a_read_only_directory_is_named(connect, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    with pytest.raises(OperationalError, match=f"{tmp_path} is read-only"):
        connect().ensure_connection()
