"""How many heavy requests run at once, and that nobody can take every place."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from kosynka.http.limits import gate
from kosynka.http.problems import Problem
from tests.clients import PASSWORD, LocalApi

pytestmark = pytest.mark.databaseless


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_one_runs_in_a_lane_and_a_newcomer_passes_a_crowd():
    heavy, order = gate.Gate(threads=8), []

    def run(who):
        with heavy(who, wait=60):
            order.append(who)

    with ThreadPoolExecutor(5) as pool, heavy("crowd"):
        for _ in range(3):
            pool.submit(run, "crowd")
        until(lambda: heavy._inside.total() == 4)
        with pytest.raises(Problem, match="unavailable"):
            run("crowd")
        with heavy("elsewhere", lane="other"):
            pool.submit(run, "newcomer")
            until(lambda: heavy._inside.total() == 6)
            with pytest.raises(Problem, match="unavailable"):  # two threads are left for moves
                run("late")
        until(lambda: len(heavy._queues["",]._tickets) == 2)
        assert order == []
    assert order == ["newcomer", "crowd", "crowd", "crowd"]
    assert not heavy._inside


def test_a_wait_ends_and_gives_its_place_back():
    heavy = gate.Gate()
    with heavy("first"), pytest.raises(Problem) as refused, heavy("second", wait=0):
        pass
    assert refused.value.retry_after == 1
    with heavy("second", wait=0):
        assert heavy._inside.total() == 1


def test_brief_work_takes_turns_however_full_the_gate_is():
    heavy = gate.Gate(threads=3)
    with heavy("slow"), heavy.briefly("first", "pictures"):
        with pytest.raises(Problem), heavy("other", lane="other"):
            pass
        with pytest.raises(Problem), heavy.briefly("second", "pictures", wait=0):
            pass


def test_passwords_and_exports_wait_at_the_gate_but_moves_do_not(db, client):
    masha, login = LocalApi().register("masha"), {"username": "masha", "password": PASSWORD}
    change = {"old_password": PASSWORD, "new_password": "a black jack below"}
    with ExitStack() as crowd:
        for number in range(gate.heavy.threads - 2):
            crowd.enter_context(gate.heavy(number, lane=number))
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
    assert gate.at_low_priority(niceness) == min(19, before + 10)
    assert niceness() == before
