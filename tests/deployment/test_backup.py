"""The commands of docs/backup.md, as they are written."""

import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.clients import RemoteApi
from tests.deployment.manual import attempt, block, follow
from tests.deployment.programs import own_cluster, program
from tests.deployment.records import Records, every_row
from tests.postgres import find_programs
from tests.servers import fresh_database, running_server

pytestmark = pytest.mark.databaseless

MOVE = "Move from SQLite to PostgreSQL"


def steps(heading, number=0):
    return block("backup.md", heading, number)


class Original:
    """A service on SQLite, backed up while it ran and then killed, so its WAL is still there."""

    def __init__(self, server):
        self.records = Records(server)
        follow(steps("Back up SQLite"), env=server.env, cwd=server.folder)
        server.kill()
        assert (server.folder / "data/kosynka.sqlite3-wal").stat().st_size > 0
        self.folder, self.env = server.folder, server.env
        self.rows = every_row(server.env | {"KOSYNKA_DATA_DIR": self.copy_to(self.folder / "read")})

    def copy_to(self, folder):
        """Copy the data folder and the backup, and return the new data folder."""
        shutil.copytree(self.folder / "data", folder / "data")
        shutil.copy(self.folder / "backup.sqlite3", folder)
        return str(folder / "data")

    def check_served_from(self, env):
        assert every_row(env) == self.rows
        with running_server(**env) as server:
            self.records.check_and_play_on(server)


@pytest.fixture(scope="module")
def original():
    program("sqlite3")
    with running_server(DATABASE_URL="") as server:
        yield Original(server)


@pytest.fixture(scope="module")
def cluster():
    with own_cluster() as running:
        yield running


@pytest.fixture
def on_sqlite(original, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return original.env | {"KOSYNKA_DATA_DIR": original.copy_to(tmp_path)}


@pytest.fixture
def on_postgresql(on_sqlite, cluster):
    """Both an empty database of its own, and what PostgreSQL's programs need to reach it."""
    with fresh_database(cluster.url) as url:
        yield on_sqlite | {
            "DATABASE_URL": url,
            "PGHOST": "127.0.0.1",
            "PGPORT": str(cluster.port),
            "PATH": f"{find_programs()}:{on_sqlite['PATH']}",
        }


def test_sqlite_is_restored_over_later_play(original, on_sqlite, tmp_path):
    with running_server(**on_sqlite) as server:
        RemoteApi(server.url).sign_in().deal()
    follow(steps("Restore SQLite"), env=on_sqlite)
    original.check_served_from(on_sqlite)
    assert len(list(tmp_path.glob("data.before-*/kosynka.sqlite3"))) == 1


def test_a_missing_backup_or_database_harms_nothing(on_sqlite, tmp_path):
    (tmp_path / "backup.sqlite3").unlink()
    assert attempt(steps("Restore SQLite"), env=on_sqlite).returncode != 0
    assert attempt(steps("Back up SQLite"), env=on_sqlite | {"KOSYNKA_DATA_DIR": "."}).returncode
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_everything_survives_the_move_to_postgresql_and_a_restore(original, on_postgresql, cluster):
    assert "Players: 4." in follow(steps(MOVE), env=on_postgresql)
    follow(steps("Back up PostgreSQL", 1), env=on_postgresql)
    original.check_served_from(on_postgresql)
    with fresh_database(cluster.url) as url:
        follow(steps("Restore PostgreSQL", 1), env=on_postgresql | {"DATABASE_URL": url})
        assert every_row(on_postgresql | {"DATABASE_URL": url}) == original.rows


def test_the_same_with_compose(original, on_postgresql, cluster):
    env = on_postgresql | {"DATABASE_URL": cluster.url.removesuffix("postgres") + "kosynka"}
    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE kosynka")
    follow(steps(MOVE, 1), env=env)
    follow(steps("Back up PostgreSQL"), env=env)
    with psycopg.connect(env["DATABASE_URL"]) as accident:
        accident.execute("DELETE FROM games_move")
    assert "already has players" in attempt(steps(MOVE, 1), env=env).stderr
    follow(steps("Restore PostgreSQL"), env=env)
    original.check_served_from(env)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("DELETE FROM django_migrations WHERE app = 'games'", "from an older Kosynka"),
        ("UPDATE django_migrations SET name = 'later' WHERE app = 'games'", "from a newer Kosynka"),
        ("DROP TABLE django_migrations", "as a Kosynka database"),
        ("UPDATE games_move SET action = 'too long for its column'", "Nothing was copied"),
        ("DELETE FROM games_deal", "Nothing was copied"),
    ],
)
def test_a_file_that_cannot_be_copied_whole_is_not_copied(on_postgresql, damage, message):
    with closing(sqlite3.connect("backup.sqlite3", isolation_level=None)) as file:
        file.execute(damage)
    refusal = attempt("kosynka import_sqlite backup.sqlite3", env=on_postgresql)
    assert (refusal.returncode, message in refusal.stderr) == (1, True), refusal.stderr
    with psycopg.connect(on_postgresql["DATABASE_URL"]) as database:
        if database.execute("SELECT to_regclass('players_player')").fetchone()[0]:
            assert database.execute("SELECT count(*) FROM players_player").fetchone() == (0,)


def test_an_application_that_is_already_there_is_not_wiped(on_postgresql):
    follow("kosynka migrate && kosynka create_application Club", env=on_postgresql)
    assert "already has applications" in attempt(steps(MOVE), env=on_postgresql).stderr


def test_import_names_what_it_lacks(on_sqlite, on_postgresql):
    command = "kosynka import_sqlite absent.sqlite3"
    assert "Set DATABASE_URL" in attempt(command, env=on_sqlite).stderr
    assert "no file absent.sqlite3" in attempt(command, env=on_postgresql).stderr
