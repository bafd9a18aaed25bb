"""Expensive work runs one at a time, and leaves threads for moves."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from kosynka.http.limits import concurrency
from kosynka.http.limits.concurrency import expensive, one_at_a_time
from kosynka.http.problems import Problem
from tests.clients import PASSWORD, LocalApi

pytestmark = pytest.mark.databaseless


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_work_of_one_kind_runs_in_the_order_of_its_arrival():
    order = []

    def run(number):
        with expensive("search", wait=60):
            order.append(number)

    with ThreadPoolExecutor(4) as pool, expensive("search"):
        for number in range(4):
            pool.submit(run, number)
            until(lambda n=number: len(concurrency._queues["search"]) == n + 2)
        with expensive("another kind"):
            assert order == []
    assert order == [0, 1, 2, 3]


def test_a_wait_that_times_out_gives_its_thread_back():
    with expensive("search"):
        for _ in range(10):
            with pytest.raises(Problem) as refused, expensive("search", wait=0):
                pass
            assert refused.value.retry_after == 1
        with expensive("another kind"):
            pass


def test_two_threads_of_eight_are_left_for_moves_and_brief_work():
    with ExitStack() as crowd:
        for kind in range(6):
            crowd.enter_context(expensive(kind))
        with pytest.raises(Problem, match="unavailable"), expensive("one more"):
            pass
        crowd.enter_context(one_at_a_time("pictures"))
        with pytest.raises(Problem, match="unavailable"), one_at_a_time("pictures", wait=0):
            pass


def test_passwords_and_exports_are_expensive_but_moves_are_not(db, client):
    masha, login = LocalApi().register("masha"), {"username": "masha", "password": PASSWORD}
    change = {"old_password": PASSWORD, "new_password": "a black jack below"}
    with ExitStack() as crowd:
        for kind in range(6):
            crowd.enter_context(expensive(kind))
        for reply in (
            masha.post("auth/login/", login),
            masha.post("auth/login/", login | {"username": "nobody"}),
            masha.post("auth/register/", login | {"username": "petya"}),
            masha.post("me/password/", change),
            masha.post("me/delete/", {"password": PASSWORD}),
            masha.get("me/export/"),
        ):
            reply.problem(503, "unavailable")
        assert client.post("/admin/login/", login).status_code == 503
        masha.play(masha.deal(), "draw")
    masha.post("auth/login/", login).ok()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
def test_low_priority_is_only_the_works_own():
    def niceness():
        return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    before = niceness()
    assert concurrency.at_low_priority(niceness) == min(19, before + 10)
    assert niceness() == before
