"""What docker-compose.yml describes, as plain processes with its commands and variables."""

import tempfile
from collections.abc import Callable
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
    addresses: set  # those that Docker's DNS gives for `service`
    add_copy: Callable[[], Copy]  # of today's code


def set_up_database(cluster, env):
    """What PostgreSQL's image does with its variables."""
    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {env['POSTGRES_DB']}")
        admin.execute(f"ALTER ROLE {env['POSTGRES_USER']} PASSWORD '{env['POSTGRES_PASSWORD']}'")
        (cluster.folder / "data/pg_hba.conf").write_text("host all all all scram-sha-256\n")
        admin.execute("SELECT pg_reload_conf()")


@contextmanager
def running_stack(first_version=KOSYNKA, **settings):
    services, port = compose.services(**settings), free_port()
    with ExitStack() as running:
        cluster = running.enter_context(own_cluster())
        set_up_database(cluster, services["postgres"]["environment"])
        copies, names = [], running.enter_context(running_names())

        def add_copy(kosynka=KOSYNKA):
            folder = running.enter_context(tempfile.TemporaryDirectory(prefix="kosynka-copy-"))
            copy = Copy(folder, services["service"], cluster, f"127.0.0.{2 + len(copies)}", port)
            copy.kosynka = kosynka
            if not copies:
                output_of(*kosynka, *services["migrate"]["command"][1:], env=copy.env)
            copies.append(copy)
            running.callback(lambda: copy.process and copy.kill())
            names.addresses.add(copy.address)  # as in Docker, before it listens
            copy.start()
            return copy

        for _ in range(int(services["service"]["deploy"]["replicas"])):
            add_copy(first_version)
        nginx = running.enter_context(running_nginx(names, port))
        yield Stack(services, copies, nginx, names.addresses, add_copy)
