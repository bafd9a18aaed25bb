"""PgBouncer in transaction mode, before a throwaway PostgreSQL."""

import subprocess
from contextlib import contextmanager, suppress

import psycopg

from tests.deployment.manual import block
from tests.deployment.programs import program, wait_until
from tests.postgres import free_port

CONFIG = """
[databases]
* = host=127.0.0.1 port={cluster.port} user=kosynka
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
{documented}
default_pool_size = 3
; Each transaction gets another connection than the last, as it would under load.
server_round_robin = 1
min_pool_size = 3
"""


@contextmanager
def running_pgbouncer(cluster):
    """Yields the URL that leads through it."""
    port, config = free_port(), cluster.folder / "pgbouncer.ini"
    config.write_text(
        CONFIG.format(cluster=cluster, port=port, documented=block("deployment.md", "PgBouncer"))
    )
    url = cluster.url.replace(f":{cluster.port}/", f":{port}/")

    def answers():
        assert process.poll() is None
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    with subprocess.Popen([program("pgbouncer"), "--quiet", config], user=cluster.user) as process:
        try:
            wait_until(answers)
            yield url
        finally:
            process.kill()
