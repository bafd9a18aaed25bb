"""The files of deploy/debian/ as they stand, with Debian's own nginx.conf.

They name real paths and ports, so they run in namespaces of their own, over empty folders.
systemd cannot be started there: it checks the units, and their commands are run for it.
"""

import json
import os
import shlex
import socket
import subprocess
from pathlib import Path

import pytest

from tests.deployment.manual import block
from tests.deployment.programs import program
from tests.servers import KOSYNKA, ROOT, START_SECONDS

pytestmark = pytest.mark.databaseless

ISOLATED = ["unshare", "--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
A_NEW_MACHINE = f"""
ip link set lo up
cp -a /etc "$SCRATCH/etc" && mount --bind "$SCRATCH/etc" /etc
for folder in /opt /run /var/lib /var/log /var/www; do mount -t tmpfs none $folder; done
mkdir -p /opt/kosynka/bin /var/lib/nginx /var/log/nginx /var/www/html/.well-known/acme-challenge
echo proof > /var/www/html/.well-known/acme-challenge/abc
printf '#!/bin/sh\\nexec %s "$@"' {shlex.quote(shlex.join(KOSYNKA))} > /opt/kosynka/bin/kosynka
chmod +x /opt/kosynka/bin/kosynka

unit() {{ # with the compiled solver of the other tests
    env $(grep ^KOSYNKA /etc/kosynka.env | grep -v CACHE_DIR) \\
        $(sed -n 's/^ExecStart=//p' "/etc/systemd/system/$1.service") >&2
}}
systemctl() {{
    case "$*" in
        "enable --now kosynka kosynka-cleanup.timer") unit kosynka & ;;
        "restart nginx") nginx ;;
        *) return 1 ;;
    esac
}}
"""
A_VISIT = """
systemd-analyze verify /etc/systemd/system/kosynka* 2>&1 | grep kosynka >&2 && exit 1
curl() { command curl --silent --noproxy '*' --write-out '\\n' "$@"; }
until curl --fail http://127.0.0.1/readyz >/dev/null; do kill -0 $!; sleep 0.2; done
curl --data '' --header 'Content-Type: application/json' http://127.0.0.1/api/v1/auth/guest/
curl --request TRACE http://127.0.0.1/api/v1/
curl http://127.0.0.1/.well-known/acme-challenge/abc | head -1
grep '"status":405' /var/log/nginx/kosynka.log
unit kosynka-cleanup
"""


def test_the_documented_steps_put_the_service_online(tmp_path):
    for name in ("nginx", "curl", "ip", "systemd-analyze", "unshare"):
        program(name)
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("needs root, and leave to make namespaces")
    if not Path("/etc/nginx/sites-enabled").is_dir():
        pytest.skip("this nginx is not Debian's")
    if any(
        Path(name).resolve().is_relative_to(top) for name in KOSYNKA for top in ("/opt", "/var")
    ):
        pytest.skip("the checkout or its Python lies in a folder that the test would cover")

    script = A_NEW_MACHINE + block("deployment.md", "Without Docker", 1) + A_VISIT
    env = os.environ | {"SCRATCH": str(tmp_path), "PATH": f"{os.environ['PATH']}:/usr/sbin"}
    env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": ""}
    # As under systemd, the output is a socket, which cannot be opened as /dev/stdout.
    journal, output = socket.socketpair()
    with journal, output:
        command = [*ISOLATED, "bash", "-euc", script]
        done = subprocess.run(
            command, cwd=ROOT, env=env, stdout=output, stderr=subprocess.PIPE, timeout=START_SECONDS
        )
        assert done.returncode == 0, done.stderr.decode()
        guest, refusal, proof, logged = journal.recv(65536).decode().splitlines()
    assert json.loads(guest)["player"]["guest"]
    assert json.loads(refusal)["code"] == "method_not_allowed"
    assert (proof, json.loads(logged)["status"]) == ("proof", 405)
