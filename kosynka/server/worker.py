"""A gunicorn worker whose threads only compute. One loop does all the waiting on clients."""

import math
import os
import selectors
import signal
import socket
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from django.conf import settings
from gunicorn.workers import base

from kosynka.server.clients import Clients
from kosynka.server.connection import Connection, State
from kosynka.server.refusals import CrowdedError, UnfinishedRequestError
from kosynka.server.scheduler import Cost, LastServed, Scheduler

STOPPING_SECONDS = 1  # how long an idle connection may stay, once the worker is stopping
QUIT_SECONDS = 2  # how long Ctrl+C waits for requests in flight
MOST_HELD_BYTES = 32 * 1024 * 1024  # of unfinished requests and unsent answers
_SMALL_BYTES = 16 * 1024
_FEW_CONNECTIONS = 16
_TICK_SECONDS = 0.25
_EVENTS = {
    State.IDLE: selectors.EVENT_READ,
    State.RECEIVING: selectors.EVENT_READ,
    State.LINGERING: selectors.EVENT_READ,
    State.SENDING: selectors.EVENT_WRITE,
}


class Worker(base.Worker):  # type: ignore[misc]
    alive: bool
    stop_by = math.inf
    last_served = LastServed.shared()  # made in the master, before any worker is forked

    def run(self) -> None:
        self.connections: dict[Connection, int] = {}  # with the events that each is watched for
        self.answered: deque[tuple[Connection, Cost]] = deque()
        self.clients = Clients()
        self.scheduler = Scheduler(self.cfg.threads, self.last_served, bool(settings.KOSYNKA_RATES))
        self.threads = ThreadPoolExecutor(self.cfg.threads)
        self.poller = selectors.DefaultSelector()
        self.woken, self.waker = socket.socketpair()
        (self.listener,) = self.sockets
        for one in (self.woken, self.waker, self.listener):
            one.setblocking(False)
        signal.set_wakeup_fd(self.waker.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGHUP, lambda *_: None)  # the master decides what a hang-up means
        self.poller.register(self.woken, selectors.EVENT_READ)
        self.is_accepting, self.next_tick = False, 0.0

        while self.alive:
            self._turn()
        # Serve whoever has already connected, and refuse the rest at once: a proxy can then turn
        # to another copy, which it dare not do once it has sent a POST.
        while len(self.connections) < self.cfg.worker_connections and self._accept():
            pass
        self._listen(False)
        self.listener.close()
        self.stop_by = min(self.stop_by, time.monotonic() + self.cfg.graceful_timeout)
        while self.connections and time.monotonic() < self.stop_by:
            self._turn()
        if self.scheduler.free < self.cfg.threads:
            os._exit(0)  # Python would wait for the threads

    def handle_quit(self, sig: int, frame: Any) -> None:
        self.alive, self.stop_by = False, min(self.stop_by, time.monotonic() + QUIT_SECONDS)

    def _turn(self) -> None:
        if time.monotonic() >= self.next_tick:
            self._tick()
        wake_at = min(self.next_tick, self.scheduler.wake_at)
        for key, _ in self.poller.select(wake_at - time.monotonic()):
            if key.fileobj is self.woken:
                self._collect()
            elif key.fileobj is self.listener:
                self._accept()
            elif self.connections.get(key.data):
                key.data.proceed()
                self._follow(key.data)
        while connection := self.scheduler.start_next():
            connection.is_last |= not self.alive
            connection.enter(State.RUNNING)
            self.threads.submit(self._answer, connection)

    def _tick(self) -> None:
        now = time.monotonic()
        self.next_tick = now + _TICK_SECONDS
        self.notify()
        if os.getppid() != self.ppid:
            self.alive = False
        self._listen(self.alive)
        self.scheduler.forget_idle()
        for connection in list(self.connections):
            if connection.deadline <= now:
                if connection.state is State.RECEIVING:
                    connection.refuse(UnfinishedRequestError())
                    self._follow(connection)
                else:
                    self._close(connection)
            elif not self.alive and connection.state in (State.IDLE, State.LINGERING):
                connection.deadline = min(connection.deadline, now + STOPPING_SECONDS)

    def _answer(self, connection: Connection) -> None:
        began, used = time.monotonic(), time.thread_time()
        try:
            connection.answer(self.wsgi)
        finally:
            cost = Cost(time.monotonic() - began, time.thread_time() - used, connection.was_refused)
            self.answered.append((connection, cost))
            with suppress(BlockingIOError):
                self.waker.send(b".")

    def _collect(self) -> None:
        self.woken.recv(4096)
        while self.answered:
            connection, cost = self.answered.popleft()
            # Many players may share an address, which should not pay for their first requests.
            is_free = self.clients.learn(connection.environ) and cost.is_cheap
            self.scheduler.finish(connection.name, Cost(0) if is_free else cost)
            connection.finish()
            self._follow(connection)

    def _follow(self, connection: Connection) -> None:
        """Act on the state that a connection has just come to."""
        if connection.state is State.CLOSED:
            self._close(connection)
            return
        self._watch(connection, _EVENTS.get(connection.state, 0))
        if connection.state is State.QUEUED:
            connection.name = self.clients.name(connection.environ)
            self.scheduler.add(connection.name, connection)
        if connection.held_bytes > _SMALL_BYTES:
            waiting = self._waiting()
            if sum(one.held_bytes for one in waiting) > MOST_HELD_BYTES:
                self._evict(max(waiting, key=lambda one: one.held_bytes))

    def _watch(self, connection: Connection, events: int) -> None:
        if (before := self.connections.get(connection, 0)) != events:
            if before:
                self.poller.unregister(connection.socket)
            if events:
                self.poller.register(connection.socket, events, connection)
        self.connections[connection] = events

    def _listen(self, is_accepting: bool) -> None:
        if is_accepting and not self.is_accepting:
            self.poller.register(self.listener, selectors.EVENT_READ)
        elif self.is_accepting and not is_accepting:
            self.poller.unregister(self.listener)
        self.is_accepting = is_accepting

    def _accept(self) -> bool:
        if len(self.connections) >= self.cfg.worker_connections and not self._make_room():
            self._listen(False)
            return False
        try:
            client, peer = self.listener.accept()
        except (BlockingIOError, ConnectionAbortedError):
            return False
        except OSError as error:  # out of files or memory: the next tick tries again
            self.log.warning("Cannot accept a connection: %s", error.strerror)
            self._listen(False)
            return False
        self._follow(Connection(client, peer, self.listener.getsockname(), self.cfg))
        return True

    def _make_room(self) -> bool:
        """At the cost of a client with many connections, or else of one that is long silent."""
        waiting, a_while_ago = self._waiting(), time.monotonic() - 1
        counts = Counter(one.name for one in waiting).most_common(1)
        if counts and counts[0][1] > _FEW_CONNECTIONS:
            waiting = [one for one in waiting if one.name == counts[0][0]]
        else:
            silent = (State.IDLE, State.RECEIVING, State.LINGERING)
            waiting = [one for one in waiting if one.state in silent and one.since < a_while_ago]
        if waiting:
            self._evict(min(waiting, key=lambda one: one.since))
        return bool(waiting)

    def _waiting(self) -> list[Connection]:
        started = (State.RUNNING, State.CLOSED)  # a thread may have just cut its answer off
        return [one for one in self.connections if one.state not in started]

    def _evict(self, connection: Connection) -> None:
        if connection.state is State.QUEUED:
            self.scheduler.remove(connection.name, connection)
            connection.refuse(CrowdedError())
        self._close(connection)

    def _close(self, connection: Connection) -> None:
        self._watch(connection, 0)
        del self.connections[connection]
        connection.close()
        self._listen(self.alive)
