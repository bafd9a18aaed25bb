"""`deploy/upgrade` on the plain processes of `tests.deployment.stack`, with no Docker engine."""

import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.cluster.machines import rewrite
from tests.deployment.programs import output_of
from tests.deployment.stack import running_stack
from tests.releases.release import LATEST, server_of, unpacked
from tests.servers import KOSYNKA

# The script's `docker` asks this process what to print.
DOCKER = """
exec 3>&1 >&2
docker() { echo "$*" >&3; read -r answer; for line in $answer; do echo "$line"; done; }
export -f docker
exec bash "$0"
"""


@contextmanager
def released_stack():
    with running_stack(server_of(unpacked(LATEST)).kosynka) as stack:
        rewrite(
            stack.nginx.root / "deploy/upgrade", {":8000": f":{urlsplit(stack.copies[0].url).port}"}
        )
        yield stack


def upgrade(stack):
    command = ["bash", "-c", DOCKER, stack.nginx.root / "deploy/upgrade"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as script:
        for line in script.stdout:
            print(_docker(stack, line.split()) or "", file=script.stdin, flush=True)
    assert script.returncode == 0


def _docker(stack, words):
    """A container's id is its address."""
    match words:
        case ["compose", "ps", "-q", "service"]:
            return " ".join(sorted(stack.addresses))
        case ["inspect", "-f", *_, address]:
            return address
        case ["compose", "run", "--rm", "--no-deps", "migrate", "kosynka", *command]:
            output_of(*KOSYNKA, *command, env=stack.copies[0].env)
        case ["compose", "up", "-d", "--wait", "--no-deps", "--no-recreate", "--scale", count, _]:
            stack.add_copy()
            assert count == f"service={len(stack.addresses)}"
        case ["compose", "exec", "-T", "nginx", "nginx", "-s", "reload"]:
            stack.nginx.process.send_signal(signal.SIGHUP)
        case ["stop", address]:
            (copy,) = [copy for copy in stack.copies if copy.address == address]
            copy.process.terminate()
            assert copy.process.wait() == 0
            stack.addresses.remove(address)
        case ["compose", "build", "--pull"] | ["rm", _]:
            pass
        case _:
            raise AssertionError(f"not understood: docker {words}")
    return None
