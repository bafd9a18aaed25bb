"""Each ending is read exactly once, even one whose transaction commits late."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from tests.applications import LocalApplication
from tests.games.contests.playing import in_thread
from tests.games.events.reading import Reader, give_up


def test_eight_writers_beside_a_transaction_that_commits_late(threaded_db):
    key, is_open, may_commit = LocalApplication(), threading.Event(), threading.Event()
    slow, *writers = (key.acting_as(f"player{number}") for number in range(9))
    readers = [Reader(key), Reader(key)]

    def end_slowly(game):
        with transaction.atomic():
            slow.act(game, "abandon").ok()
            is_open.set()
            assert may_commit.wait(60)
        return [game]

    def poll(reader):
        while not all(each.done() for each in writing):
            reader.poll()
            time.sleep(0.01)
        reader.poll()

    with ThreadPoolExecutor(11) as pool:
        # With draw three, so that the others do not wait for its row of the day's counts.
        writing = [pool.submit(in_thread, end_slowly, slow.play(slow.deal(draw=3), "draw"))]
        assert is_open.wait(60)
        writing += [
            pool.submit(in_thread, lambda api: [give_up(api) for _ in range(3)], api)
            for api in writers
        ]
        polling = [pool.submit(in_thread, poll, reader) for reader in readers]
        # SQLite has one writer at a time, so there the others wait for the commit.
        deadline = time.monotonic() + (0.3 if connection.vendor == "sqlite" else 30)
        while len(readers[0].games) < 24 and time.monotonic() < deadline:
            time.sleep(0.01)
        read_before_the_commit = len(readers[0].games)
        may_commit.set()
    assert read_before_the_commit == (0 if connection.vendor == "sqlite" else 24)
    ended = sorted(game["id"] for each in writing for game in each.result())
    for reader, polled in zip(readers, polling, strict=True):
        polled.result()
        assert sorted(reader.games) == ended
    assert readers[0].games == readers[1].games
