"""What docker-compose.yml describes, as plain processes with its commands and variables."""

import tempfile
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import psycopg

from tests.deployment import compose
from tests.deployment.names import running_names
from tests.deployment.nginx import Nginx, running_nginx
from tests.deployment.programs import output_of, own_cluster
from tests.postgres import free_port
from tests.servers import KOSYNKA, Server


class Copy(Server):
    """Like a container, each copy has an address of its own and the same port as the others."""

    def __init__(self, folder, service, cluster, address, port):
        env = {name: value or "" for name, value in service["environment"].items()}
        env["DATABASE_URL"] = env["DATABASE_URL"].replace(
            "@postgres:5432/", f"@127.0.0.1:{cluster.port}/"
        )
        assert service["command"][:2] == ["kosynka", "serve"]
        flags = [flag.replace("0.0.0.0:8000", f"{address}:{port}") for flag in service["command"]]
        super().__init__(folder, env, flags[2:])
        self.address, self.url = address, f"http://{address}:{port}"


class Stack(NamedTuple):
    services: dict
    copies: list[Copy]
    nginx: Nginx


def set_up_database(cluster, env):
    """What PostgreSQL's image does with its variables."""
    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {env['POSTGRES_DB']}")
        admin.execute(f"ALTER ROLE {env['POSTGRES_USER']} PASSWORD '{env['POSTGRES_PASSWORD']}'")
        (cluster.folder / "data/pg_hba.conf").write_text("host all all all scram-sha-256\n")
        admin.execute("SELECT pg_reload_conf()")


@contextmanager
def running_stack(**settings):
    services, port = compose.services(**settings), free_port()
    with ExitStack() as running:
        cluster = running.enter_context(own_cluster())
        set_up_database(cluster, services["postgres"]["environment"])
        copies = []
        for number in range(int(services["service"]["deploy"]["replicas"])):
            folder = running.enter_context(tempfile.TemporaryDirectory(prefix="kosynka-copy-"))
            copies.append(Copy(folder, services["service"], cluster, f"127.0.0.{2 + number}", port))
        output_of(*KOSYNKA, *services["migrate"]["command"][1:], env=copies[0].env)
        names = running.enter_context(running_names())
        for copy in copies:
            running.callback(lambda copy=copy: copy.process and copy.kill())
            copy.start()
            names.addresses.add(copy.address)
        yield Stack(services, copies, running.enter_context(running_nginx(names, port)))
