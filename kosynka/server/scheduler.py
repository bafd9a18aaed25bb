"""Fair queuing: whose request gets the next free thread.

A client is a player, or an address until its token has proved good. Whoever has lately used the
least goes first, nobody gets more than half of the threads, and a heavy user gets one. While
others are being served, a heavy user also rests after each costly or refused request, and after
every one if it has more waiting.
"""

import ctypes
import math
import mmap
import time
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MEMORY_SECONDS = 2.0  # in this time, past use fades to 1/e
HEAVY_SHARE = 0.25  # of one thread's time
FLOOD_SHARE = 0.025  # the same for a client with requests waiting, so that a flood is caught early
THREADS_IN_COMPANY = 2  # for one client, while others are being served
CHEAP_SECONDS = 0.01  # of processor time, which earn no rest if asked one at a time
MOST_WAITING_CHARGED = 3  # times the processor time
REST_FACTOR, LONGEST_REST, REST_AFTER_REFUSAL = 5, 1.0, 0.1


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float = 0.0
    was_refused: bool = False

    @property
    def is_cheap(self) -> bool:
        return self.processor_seconds <= CHEAP_SECONDS and not self.was_refused


class LastServed(ctypes.Structure):
    """The latest modest client of any worker: all of them share the processor and the database.

    It is read with no lock, as a wrong reading costs one rest at most.
    """

    _fields_ = [("name_hash", ctypes.c_int64), ("at", ctypes.c_double)]

    @classmethod
    def shared(cls) -> "LastServed":
        """For this process and those that it forks."""
        served = cls.from_buffer(mmap.mmap(-1, ctypes.sizeof(cls)))
        served.at = -math.inf
        return served

    def is_another(self, name: Hashable, now: float) -> bool:
        return bool(self.name_hash != hash(name) and now - self.at < MEMORY_SECONDS)


@dataclass
class Client:
    waiting: deque[Any] = field(default_factory=deque)
    running: int = 0
    used: float = 0.0
    used_at: float = 0.0
    rests_until: float = 0.0

    def share(self, now: float) -> float:
        return self.used * math.exp((self.used_at - now) / MEMORY_SECONDS) / MEMORY_SECONDS

    def rest_after(self, cost: Cost, now: float) -> None:
        spent = cost.processor_seconds - CHEAP_SECONDS
        if self.waiting:  # a flood pays for the database's time too, but not for a long queue there
            spent = min(cost.seconds, MOST_WAITING_CHARGED * cost.processor_seconds)
        rest = max(min(REST_FACTOR * spent, LONGEST_REST), REST_AFTER_REFUSAL * cost.was_refused)
        self.rests_until = max(self.rests_until, now + rest)
        if self.waiting:  # or resting would soon make a flood look light, and let it in again
            self.used += rest


class Scheduler:
    def __init__(
        self, threads: int, last_served: LastServed, slows_heavy_users: bool = True
    ) -> None:
        self.free, self.most_for_one = threads, max(threads // 2, 1)
        self._last_served, self._slows_heavy_users = last_served, slows_heavy_users
        self._clients: dict[Hashable, Client] = {}
        self._waiting: dict[Hashable, Client] = {}
        self.wake_at = math.inf  # when a waiting client's rest ends

    def add(self, name: Hashable, request: Any) -> None:
        client = self._clients.get(name) or self._clients.setdefault(name, Client())
        client.waiting.append(request)
        self._waiting[name] = client

    def remove(self, name: Hashable, request: Any) -> None:
        self._waiting[name].waiting.remove(request)
        if not self._waiting[name].waiting:
            del self._waiting[name]

    def start_next(self) -> Any:
        """The request that should run now, or None."""
        self.wake_at = math.inf
        if not (self.free and self._waiting):
            return None
        now, chosen, least = time.monotonic(), None, math.inf
        for name, client in self._waiting.items():
            share = client.share(now)
            if client.rests_until > now:
                self.wake_at = min(self.wake_at, client.rests_until)
            elif share < least and client.running < self._threads_for(name, share, now):
                chosen, least = name, share
        if chosen is None:
            return None
        client = self._waiting[chosen]
        self.remove(chosen, request := client.waiting[0])
        client.running += 1
        self.free -= 1
        return request

    def finish(self, name: Hashable, cost: Cost) -> None:
        client, now = self._clients[name], time.monotonic()
        client.used, client.used_at = client.share(now) * MEMORY_SECONDS + cost.seconds, now
        client.running -= 1
        self.free += 1
        # A quick or slowed player may keep a thread busy too, but with one cheap request at a time.
        is_light = client.share(now) <= (FLOOD_SHARE if client.waiting else HEAVY_SHARE)
        if not (client.waiting or client.running) and (cost.is_cheap or is_light):
            self._last_served.name_hash, self._last_served.at = hash(name), now
        elif self._slows_heavy_users and not is_light and self._last_served.is_another(name, now):
            client.rest_after(cost, now)

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._clients = {
            name: client
            for name, client in self._clients.items()
            if client.running or client.waiting or client.share(now) > HEAVY_SHARE / 100
        }

    def _threads_for(self, name: Hashable, share: float, now: float) -> int:
        if not self._slows_heavy_users:
            return self.most_for_one
        if share > HEAVY_SHARE:
            return 1
        if self._last_served.is_another(name, now):
            return min(THREADS_IN_COMPANY, self.most_for_one)
        return self.most_for_one
