"""PostgreSQL as operators have it: behind PgBouncer, on several hosts, and over TLS."""

import os
import shutil
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from config.settings import storage
from config.settings.environment import Environment
from tests.clients import PASSWORD, RemoteApi
from tests.data import rows
from tests.deployment.pgbouncer import running_pgbouncer
from tests.deployment.programs import output_of, own_cluster, program
from tests.deployment.test_https import SELF_SIGNED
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
