"""Running an example as its reader would, with an application's key."""

import os
import subprocess
import sys
from contextlib import contextmanager

from tests.clients import RemoteApi
from tests.servers import ROOT


def application(server, *flags):
    """A client with the key of a new application."""
    api = RemoteApi(server.url)
    api.token = server.run("create_application", "Example", *flags, check=True).stdout.strip()
    return api


@contextmanager
def running_example(path, server, key, **env):
    env = os.environ | {"API_URL": server.url, "API_KEY": key, "NO_PROXY": "*", **env}
    command = [sys.executable, ROOT / "examples" / path]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def one_tap_from_a_win(key, player):
    """Follow hints in ranked games, until Collect would win one that still has cards to draw."""

    def post(path, **body):
        return key.post(path, body, {"Kosynka-Player": player}).json

    for _ in range(20):
        game = post("games/", difficulty="easy")
        while not game["can"]["collect"] and (move := post(f"games/{game['id']}/hint/")["move"]):
            game = post(f"games/{game['id']}/move/", **move)
        if game["can"]["collect"] and (game["board"]["stock"] or game["board"]["waste"]):
            return game
    raise AssertionError("Hints won none of twenty easy deals.")
