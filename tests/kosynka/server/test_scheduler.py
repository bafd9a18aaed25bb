import os
from types import SimpleNamespace

import pytest

from kosynka.http.observing import PLAYER_KEY
from kosynka.server import scheduler
from kosynka.server.clients import Clients
from kosynka.server.scheduler import Cost, LastServed

pytestmark = pytest.mark.databaseless


@pytest.fixture
def clock(monkeypatch):
    still = SimpleNamespace(now=1000.0, monotonic=lambda: still.now)
    monkeypatch.setattr(scheduler, "time", still)
    return still


def queued(threads, *names, last_served=None):
    queue = scheduler.Scheduler(threads, last_served or LastServed.shared())
    for name in names:
        queue.add(name, name)
    return queue


def started(queue):
    return "".join(iter(queue.start_next, None))


def test_nobody_gets_more_than_half_of_the_threads(clock):
    assert started(queued(8, *"aaaaaaaab")) == "aaaab"
    assert started(queued(1, *"ab")) == "a"


def test_whoever_has_used_least_goes_first(clock):
    queue = queued(1, *"aaab")
    assert started(queue) == "a"
    queue.finish("a", Cost(0.01))
    assert started(queue) == "b"


def test_a_heavy_user_gets_one_thread_until_that_is_forgotten(clock):
    queue = queued(8, "a")
    started(queue)
    queue.finish("a", Cost(1.0))
    for _ in range(6):
        queue.add("a", "a")
    assert started(queue) == "a"
    clock.now += 10
    queue.forget_idle()
    assert started(queue) == "aaa"


def test_with_the_limits_off_a_heavy_user_is_not_slowed_but_still_gets_only_half(clock):
    queue = scheduler.Scheduler(8, LastServed.shared(), slows_heavy_users=False)
    for name in "b" + "a" * 9:
        queue.add(name, name)
    assert started(queue) == "baaaa"
    queue.finish("b", Cost(0.004))
    queue.finish("a", Cost(9, processor_seconds=9))
    assert started(queue) == "a"


@pytest.mark.parametrize(
    ("others", "cost", "rest"),
    [
        ("b", Cost(1, processor_seconds=0.11), 0.5),
        ("b", Cost(9, processor_seconds=9), 1),
        ("b", Cost(1, was_refused=True), 0.1),
        ("b", Cost(1, processor_seconds=0.005), 0),
        ("b", Cost(0.2, processor_seconds=0.2), 0),
        ("", Cost(1, processor_seconds=1), 0),
    ],
    ids=["costly", "very costly", "refused", "cheap", "a light user", "alone"],
)
def test_a_heavy_user_rests_while_others_play(clock, others, cost, rest):
    queue = queued(2, "a", *others)
    started(queue)
    for name in others:
        queue.finish(name, Cost(0.004))
    queue.finish("a", cost)
    queue.add("a", "a")
    if rest:
        assert started(queue) == ""
        assert queue.wake_at == pytest.approx(clock.now + rest)
        clock.now = queue.wake_at
    assert started(queue) == "a"


def test_a_flood_is_slowed_early_for_a_player_of_another_worker(clock):
    last_served = LastServed.shared()
    if (child := os.fork()) == 0:
        other = queued(8, "b", last_served=last_served)
        other.finish(other.start_next(), Cost(0.004))
        os._exit(0)
    os.waitpid(child, 0)
    queue = queued(8, *"aaaaaa", last_served=last_served)
    assert started(queue) == "aa"
    queue.finish("a", Cost(0.01))
    assert started(queue) == "a"
    queue.finish("a", Cost(0.05, processor_seconds=0.02))
    assert started(queue) == ""
    assert queue.wake_at == pytest.approx(clock.now + 0.25)


def test_a_flood_does_not_rest_for_the_time_that_a_busy_server_took(clock):
    queue = queued(2, *"aab")
    assert started(queue) == "ab"
    queue.finish("b", Cost(0.004))
    queue.finish("a", Cost(0.5, processor_seconds=0.002))
    assert started(queue) == ""
    assert queue.wake_at == pytest.approx(clock.now + 5 * 3 * 0.002)


def test_a_player_who_never_pauses_is_shielded_too(clock):
    queue = queued(2, *"aab")
    assert started(queue) == "ab"
    queue.finish("b", Cost(1, processor_seconds=0.004))
    queue.finish("a", Cost(1, processor_seconds=0.004))
    queue.add("b", "b")
    assert started(queue) == "b"


def test_a_flood_of_cheap_requests_keeps_to_a_sixth_of_one_thread_while_others_play(clock):
    queue = queued(8, "a")
    started(queue)
    queue.finish("a", Cost(1))
    for _ in range(5):
        queue.add("a", "a")
    began = clock.now
    for _ in range(1000):
        queue.add("b", "b")
        assert sorted(started(queue)) == ["a", "b"]
        clock.now += 0.004
        queue.finish("b", Cost(0.001))
        queue.finish("a", Cost(0.004, processor_seconds=0.004))
        queue.add("a", "a")
        assert started(queue) == ""
        clock.now = queue.wake_at
    assert clock.now - began == pytest.approx(6 * 1000 * 0.004)


def test_a_client_is_its_address_until_its_token_has_proved_good():
    def request(token, **more):
        asked = {"REMOTE_ADDR": "192.0.2.1", "PATH_INFO": "/api/v1/me/"}
        return asked | {"HTTP_AUTHORIZATION": token} | more

    clients = Clients()
    assert clients.name(request("one")) == clients.name(request("made up"))
    assert not clients.learn(request("made up"))
    are_first = [clients.learn(request(t) | {PLAYER_KEY: "masha"}) for t in ("one", "two", "one")]
    assert are_first == [True, True, False]
    assert clients.name(request("one")) == clients.name(request("two")) == "masha"
    assert clients.name(request("made up")) != "masha"
    assert clients.name(request("one", HTTP_KOSYNKA_PLAYER="petya")) != "masha"
