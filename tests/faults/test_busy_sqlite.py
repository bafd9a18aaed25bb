"""Another program holds SQLite's write lock for longer than the service will wait."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.clients import PASSWORD, RemoteApi
from tests.faults.crowd import check_unavailable
from tests.servers import running_server

pytestmark = pytest.mark.databaseless


def test_writes_get_503_and_change_nothing_while_reads_go_on():
    # One caller gets a quarter of the threads, and this player needs eight at once.
    with running_server("--threads", "32", DATABASE_URL="", KOSYNKA_RATE_LIMITS="on") as server:
        api, visitor = RemoteApi(server.url).register("masha"), RemoteApi(server.url)
        game = api.play(api.deal(), "draw")
        writes = [
            (api, f"games/{game['id']}/move/", {"from": "stock"}),
            (api, f"games/{game['id']}/moves/", {"moves": [{"from": "stock"}]}),
            (api, f"games/{game['id']}/undo/", {}),
            (api, f"games/{game['id']}/abandon/", {}),
            (api, "games/", {}),
            (api, "auth/logout/", {}),
            (api, "me/delete/", {"password": PASSWORD}),
            (visitor, "auth/guest/", {}),
            (visitor, "auth/login/", {"username": "masha", "password": PASSWORD}),
        ]
        with (
            closing(sqlite3.connect(server.folder / "data/kosynka.sqlite3")) as other,
            ThreadPoolExecutor(len(writes)) as pool,
        ):
            other.execute("BEGIN IMMEDIATE")
            waiting = [pool.submit(client.post, path, body) for client, path, body in writes]
            assert api.read(game)["board"] == game["board"]
            for reply in waiting:
                check_unavailable(reply.result())

        after = api.act(game, "undo", {"version": game["version"]}).ok()
        assert (after["status"], after["moves"]) == ("active", 0)
