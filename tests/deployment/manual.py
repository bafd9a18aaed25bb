"""Runs the commands that the docs give, as they are written there."""

import re
import shlex
import subprocess

from tests.servers import KOSYNKA, ROOT

# With no Docker engine, a command meant for a container runs here, and the test itself starts and
# stops servers. Any other use of `docker` fails.
DOCKER = """
docker() {
    case "$*" in
        "compose exec -T postgres "* | "compose run --rm migrate "*) shift 4; "$@" ;;
        "compose run --rm --user "*" -v "*) # the mounted file is read where it lies
            local outside inside command="${*:9}"
            IFS=: read -r outside inside _ <<<"$7"
            ${command/"$inside"/"$outside"} ;;
        "compose stop service" | "compose up -d" | "compose exec -T nginx nginx -s reload") ;;
        *) echo "not understood: docker $*" >&2; return 1 ;;
    esac
}
export -f docker
"""
CHECKOUT = f'kosynka() {{ {shlex.join(KOSYNKA)} "$@"; }}\n'


def block(page, heading, number=0):
    """A code block from under this heading."""
    text = (ROOT / "docs" / page).read_text()
    section = re.split(r"^##+ ", text.split(f"# {heading}\n")[1], flags=re.M)[0]
    return re.findall(r"^```\w+\n(.*?)^```", section, flags=re.M | re.S)[number]


def attempt(commands, *, kosynka=CHECKOUT, **options):
    script = "set -eu\n" + DOCKER + kosynka + commands
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, **options)


def follow(commands, **options):
    done = attempt(commands, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
