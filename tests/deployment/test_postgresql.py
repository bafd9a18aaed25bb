"""PostgreSQL as operators have it: behind PgBouncer, on several hosts, and over TLS."""

import os
import shutil
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from config.settings import storage
from config.settings.environment import Environment
from tests.clients import PASSWORD, RemoteApi
from tests.cluster.events import frozen_while_ending_a_game
from tests.data import rows
from tests.deployment.pgbouncer import running_pgbouncer
from tests.deployment.programs import output_of, own_cluster, program, wait_until
from tests.deployment.test_https import SELF_SIGNED
from tests.faults.crowd import check_unavailable
from tests.postgres import free_port
from tests.releases.panel import Browser
from tests.servers import KOSYNKA, fresh_database, running_server

pytestmark = pytest.mark.databaseless

TOO_MANY = ("--workers=2", "--threads=64")  # for PostgreSQL's default of 100 connections


@pytest.fixture(scope="module")
def cluster():
    with own_cluster() as running:
        yield running


def test_everything_works_through_pgbouncer_in_transaction_mode(cluster):
    with running_pgbouncer(cluster) as url:
        env = os.environ | {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "config.settings"}
        with ThreadPoolExecutor() as pool:  # as many as the pool has connections
            printed = pool.map(lambda _: output_of(*KOSYNKA, "migrate", env=env), range(3))
            assert sum("Applying" in text for text in printed) == 1
        with psycopg.connect(cluster.url) as direct:
            assert not direct.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount

        with running_server(*TOO_MANY, DATABASE_URL=url) as server:
            assert "max_connections" not in server.output
            api, row = RemoteApi(server.url).sign_in(), rows("solved")[0]
            assert api.play(api.reach(row), row["solution"])["status"] == "won"
            server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
            server.run("createsuperuser", "--noinput", "--username=chief", check=True)
            chief = Browser(server.url).log_in("chief")
            for _ in range(6):
                assert len(api.get("me/export/").ok()["games"]) == 1
                assert len(chief.open("games/game/export/").text.splitlines()) == 2
                assert chief.open("leaderboards/export/").status == 200
            for command in ("verify_games", "rebuild_stats", "cleanup"):
                server.run(command, check=True)


def test_a_frozen_copy_loses_its_locks_behind_pgbouncer_too(cluster):
    with fresh_database(cluster.url) as direct, running_pgbouncer(cluster) as pooler:
        url = pooler.rpartition("/")[0] + "/" + direct.rpartition("/")[2]
        with (
            running_server("--workers=1", DATABASE_URL=url, PGAPPNAME="frozen") as frozen,
            running_server("--workers=1", DATABASE_URL=url) as healthy,
        ):
            api = RemoteApi(healthy.url).sign_in()
            game = api.play(api.deal(), "draw")
            with frozen_while_ending_a_game(frozen, direct):
                check_unavailable(api.act(game, "abandon"))
                api.get("/readyz").ok()
                wait_until(lambda: api.act(game, "abandon").status == 200)
            RemoteApi(frozen.url).sign_in().deal()
            assert " 500" not in frozen.output


def test_pgbouncer_does_not_hold_a_request_while_postgresql_is_down():
    with (
        own_cluster() as cluster,
        running_pgbouncer(cluster) as url,
        running_server("--workers=1", DATABASE_URL=url) as server,
    ):
        api = RemoteApi(server.url).sign_in()
        cluster.stop()
        began = time.monotonic()
        check_unavailable(api.post("games/"))
        assert time.monotonic() - began < 60  # PgBouncer's default is 120


def test_a_primary_that_turns_read_only_gives_503_and_is_left_for_the_next_host(cluster):
    def set_read_only(url, value):
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")

    with own_cluster() as first:
        url = cluster.url.replace("@", f"@127.0.0.1:{first.port},")
        env = os.environ | {
            "DATABASE_URL": cluster.url,
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }
        output_of(*KOSYNKA, "migrate", env=env)
        one_thread = ("--workers=1", "--threads=1")
        with (
            running_server(*one_thread, DATABASE_URL=first.url) as stuck,
            running_server(
                *one_thread, DATABASE_URL=f"{url}?target_session_attrs=read-write"
            ) as moving,
        ):
            for server in (stuck, moving):
                RemoteApi(server.url).sign_in()
            set_read_only(first.url, "on")
            wait_until(lambda: RemoteApi(stuck.url).get("/readyz").status == 503)
            check_unavailable(RemoteApi(stuck.url).post("auth/guest/"))
            RemoteApi(moving.url).sign_in()
            set_read_only(first.url, "off")
            wait_until(lambda: RemoteApi(stuck.url).post("auth/guest/").status == 201)


def test_the_second_host_of_a_url_is_tried_and_too_few_connections_are_told(cluster):
    with fresh_database(cluster.url) as url:
        url = url.replace("@", f"@127.0.0.1:{free_port()},") + "?target_session_attrs=read-write"
        with running_server(*TOO_MANY, DATABASE_URL=url) as server:
            RemoteApi(server.url).sign_in()
            assert "need 128 database connections" in server.output


def test_a_url_may_name_hosts_with_and_without_ports(tmp_path):
    url = "postgresql://u:p%2C%40@a,[::1]:5433,c:5434/cards?sslmode=require"
    found = storage.database(Environment({"DATABASE_URL": url}), tmp_path)
    assert (found["HOST"], found["PORT"], found["PASSWORD"]) == ("a,::1,c", ",5433,5434", "p,@")


def test_sslrootcert_system_trusts_what_python_trusts(cluster, tmp_path, monkeypatch):
    data = cluster.folder / "data"
    output_of(program("openssl"), *SELF_SIGNED.split(), cwd=tmp_path)
    for made, name in (("fullchain.pem", "server.crt"), ("privkey.pem", "server.key")):
        shutil.copy(tmp_path / made, data / name)
        if cluster.user:
            shutil.chown(data / name, cluster.user)
    with (data / "postgresql.conf").open("a") as config:
        config.write("ssl = on\n")
    cluster.stop()
    cluster.start()

    url = f"{cluster.url}?sslrootcert=system"
    connect = [sys.executable, "-c", "import psycopg, sys; psycopg.connect(sys.argv[1])", url]
    env = {name: value for name, value in os.environ.items() if not name.startswith("SSL_CERT")}
    assert b"verify failed" in subprocess.run(connect, env=env, capture_output=True).stderr

    store = SimpleNamespace(cafile=str(tmp_path / "fullchain.pem"), capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: store)
    monkeypatch.setattr(os, "environ", env)
    storage.database(Environment({"DATABASE_URL": url}), tmp_path)
    output_of(*connect, env=env)
