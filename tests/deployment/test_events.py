"""The event feed reports each ending exactly once, across `kill -9`."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.applications import RemoteApplication
from tests.deployment.programs import own_cluster
from tests.games.events.reading import Reader, give_up
from tests.servers import running_server

pytestmark = pytest.mark.databaseless


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    if request.param == "sqlite":
        yield ""
    else:
        with own_cluster() as cluster:
            yield cluster.url


def test_eight_writers_and_a_reader_across_kill_9(database_url):
    with running_server(DATABASE_URL=database_url) as server:
        key, must_stop = RemoteApplication(server), threading.Event()
        writers, reader = [key.acting_as(f"player{number}") for number in range(8)], Reader(key)

        def repeat(call, *arguments):
            while not must_stop.wait(0.01):
                with suppress(OSError, HTTPException):
                    call(*arguments)

        with ThreadPoolExecutor(9) as pool:
            threads = [pool.submit(repeat, give_up, api) for api in writers]
            threads.append(pool.submit(repeat, reader.poll))
            try:
                for must_restart in (True, False):
                    enough = len(reader.games) + 20
                    while len(reader.games) < enough and not any(each.done() for each in threads):
                        time.sleep(0.01)
                    if must_restart:
                        server.kill()
                        server.start()
            finally:
                must_stop.set()
        assert [each.result() for each in threads] == [None] * 9
        reader.poll()
        pages = [api.get("games/?status=abandoned&limit=100").ok() for api in writers]
        assert sorted(reader.games) == sorted(game["id"] for p in pages for game in p["results"])
