"""docker-compose.yml as Compose itself reads it."""

import os
import subprocess
import tempfile

import yaml

from tests.deployment.programs import program
from tests.servers import ROOT

SECRETS = {
    "POSTGRES_PASSWORD": "not/safe@in:a%url",
    "KOSYNKA_SECRET_KEY": "0123456789abcdef" * 4,
}


def read_config(**settings):
    """Run `docker-compose config` with the example `.env`, filled in with these settings."""
    lines = (ROOT / "deploy/example.env").read_text().splitlines()
    lines += [f"{name}={value}" for name, value in settings.items()]
    with tempfile.NamedTemporaryFile("w") as env_file:
        print(*lines, sep="\n", file=env_file, flush=True)
        return read_config_with(env_file.name)


def read_config_with(env_file):
    command = [program("docker-compose"), "--env-file", env_file, "config"]
    env = {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def services(**settings):
    done = read_config(**SECRETS, **settings)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]
