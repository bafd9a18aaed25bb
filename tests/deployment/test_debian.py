"""The files of deploy/debian/ as they stand, with Debian's own nginx.conf.

They name real paths and ports, so they run in namespaces of their own, over empty folders.
systemd cannot be started there: it checks the units, and shell functions run their commands.
"""

import json
import os
import re
import shlex
import socket
import subprocess
from pathlib import Path

import pytest

from tests.deployment.manual import block
from tests.deployment.programs import program
from tests.releases.release import LATEST, server_of, unpacked
from tests.servers import KOSYNKA, ROOT, START_SECONDS

pytestmark = pytest.mark.databaseless

ISOLATED = ["unshare", "--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
A_NEW_MACHINE = """
ip link set lo up
cp -a /etc "$SCRATCH/etc" && mount --bind "$SCRATCH/etc" /etc
for folder in /opt /run /var/lib /var/log /var/www; do mount -t tmpfs none $folder; done
mkdir -p /var/lib/nginx /var/log/nginx /var/www/html/.well-known/acme-challenge
echo proof > /var/www/html/.well-known/acme-challenge/abc

environment() { # a folder, and the command that stands for what pip would install there
    mkdir -p "$1/bin"
    printf '#!/bin/sh\nexec %s "$@"' "$2" > "$1/bin/kosynka"
    chmod +x "$1/bin/kosynka"
    ln -s /bin/true "$1/bin/pip"
}
python3() { test "$1 $2" = "-m venv" && environment "$3" "$TODAY"; }
with_settings() { # but with the compiled solver of the other tests
    exec env $(grep ^KOSYNKA /etc/kosynka.env | grep -v CACHE_DIR) "$@" >&2
}
start() { (with_settings "${@:2}") & echo $! > "/run/$1.pid"; }
command_of() { sed -n 's/^ExecStart=//p' "/etc/systemd/system/$1.service"; }
systemctl() {
    case "$*" in
        "enable --now kosynka kosynka-cleanup.timer" | "start kosynka")
            start kosynka $(command_of kosynka) ;;
        "--quiet is-active "*) grep -qs '^State:.[^Z]' "/proc/$(cat "/run/$3.pid")/status" ;;
        "stop "*)
            kill "$(cat "/run/$2.pid")"
            while systemctl --quiet is-active "$2"; do sleep 0.1; done ;;
        "cat kosynka") cat /etc/systemd/system/kosynka.service ;;
        "restart nginx") nginx ;;
        "reload nginx") nginx -s reload ;;
        *) return 1 ;;
    esac
}
systemd-run() {
    test "${*:3:3}" = "--uid=kosynka -p EnvironmentFile=/etc/kosynka.env"
    case "$6" in
        --pipe) (with_settings "${@:8}") ;;
        --unit=*) start "${6#--unit=}" "${@:9}" ;;
        *) return 1 ;;
    esac
}
export -f environment python3 with_settings start command_of systemctl systemd-run
environment /opt/kosynka "$RELEASED"
"""
A_VISIT = """
systemd-analyze verify /etc/systemd/system/kosynka* 2>&1 | grep kosynka >&2 && exit 1
curl() { command curl --silent --noproxy '*' --write-out '\\n' "$@"; }
until curl --fail http://127.0.0.1/readyz >/dev/null; do kill -0 $!; sleep 0.2; done
curl --data '' --header 'Content-Type: application/json' http://127.0.0.1/api/v1/auth/guest/
curl --request TRACE http://127.0.0.1/api/v1/
curl http://127.0.0.1/.well-known/acme-challenge/abc | head -1
grep '"status":405' /var/log/nginx/kosynka.log
"$PYTHON" -c "$UPGRADE_UNDER_LOAD"
test "$(/opt/kosynka/bin/kosynka --version)" = "$($TODAY --version)"
(with_settings $(command_of kosynka-cleanup))
"""
UPGRADE_UNDER_LOAD = """
import subprocess
from tests.cluster.players import Players

with Players(["http://127.0.0.1"], 6).playing() as players:
    subprocess.run(["deploy/debian/upgrade"], check=True)
assert players.failures == [], players.failures
"""


def test_the_documented_steps_put_the_release_online_and_upgrade_it_unnoticed(tmp_path):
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
    env |= {"KOSYNKA_LOG_LEVEL": "warning"}
    env |= {"PYTHON": KOSYNKA[0], "UPGRADE_UNDER_LOAD": UPGRADE_UNDER_LOAD}
    env |= {
        "TODAY": shlex.join(KOSYNKA),
        "RELEASED": shlex.join(server_of(unpacked(LATEST)).kosynka),
    }
    # As under systemd, the output is a socket, which cannot be opened as /dev/stdout.
    journal, output = socket.socketpair()
    with journal, output:
        command = [*ISOLATED, "bash", "-euc", script]
        done = subprocess.run(
            command, cwd=ROOT, env=env, stdout=output, stderr=subprocess.PIPE, timeout=START_SECONDS
        )
        assert done.returncode == 0, done.stderr.decode()[-5000:]
        assert re.search(r"Games: [1-9][\d,]* checked, 0 mismatched", done.stderr.decode())
        guest, refusal, proof, logged = journal.recv(65536).decode().splitlines()
    assert json.loads(guest)["player"]["guest"]
    assert json.loads(refusal)["code"] == "method_not_allowed"
    assert (proof, json.loads(logged)["status"]) == ("proof", 405)
