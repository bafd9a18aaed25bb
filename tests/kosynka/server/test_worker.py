"""Slow, greedy and broken connections, against a worker with one thread."""

import json
import socket
import time
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.clients import RemoteApi
from tests.deployment.programs import wait_until
from tests.faults.wire import head, reply_on
from tests.servers import Server, running_server

pytestmark = pytest.mark.databaseless

GUEST = "/api/v1/auth/guest/"
HALVES = {
    "head": b"GET /api/v1/ HTTP/1.1\r\nHo",
    "body": head("POST", GUEST, {"Content-Length": 2}) + b"{",
    "chunk": head("POST", GUEST, {"Transfer-Encoding": "chunked"}) + b"2\r\n{",
    "trailer": head("POST", GUEST, {"Transfer-Encoding": "chunked"}) + b"0\r\nA: b\r\n",
    "form": head("POST", "/admin/login/", {"Content-Length": 100_000}) + b"a=b",
}


class WithFewFiles(Server):
    def command(self):
        return ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *super().command()]


@pytest.fixture(scope="module")
def server():
    settings = {"DJANGO_SETTINGS_MODULE": "tests.kosynka.server.hasty"}
    with running_server("--workers=1", "--threads=1", kind=WithFewFiles, **settings) as running:
        yield running


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def connect(sent=b""):
            connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
            stack.enter_context(connection).sendall(sent)
            return connection

        yield connect


def cut_off(server):
    lines = [json.loads(line) for line in server.output.splitlines() if "was cut off" in line]
    return {line["request_id"]: line for line in lines}


def test_half_a_request_holds_no_thread_and_is_refused_at_its_deadline(server, connect):
    stalled = [connect(half) for half in HALVES.values()]
    trickling = connect(b"GET /")
    RemoteApi(server.url).sign_in().deal()
    trickling.settimeout(0.2)
    for _ in range(300):
        with suppress(TimeoutError):
            trickling.sendall(b"a")
            if trickling.recv(1, socket.MSG_PEEK):
                break
    for connection in [trickling, *stalled]:
        assert "in time" in reply_on(connection).problem(400, "invalid")["detail"]


@pytest.mark.parametrize(
    "sent",
    [
        head("POST", GUEST, {"Content-Length": 2}) + b"{}",
        head("POST", GUEST, {"Transfer-Encoding": "chunked"}) + b"1;a\r\n{\r\n1\r\n}\r\n0\r\n\r\n",
    ],
    ids=["length", "chunks"],
)
def test_a_request_may_come_a_byte_at_a_time(connect, sent):
    connection = connect()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in sent:
        connection.sendall(bytes([byte]))
        time.sleep(0.001)
    assert reply_on(connection).ok(201)["token"]


def test_requests_sent_together_are_answered_in_order_and_a_body_is_never_one(connect):
    inner = head("GET", "/readyz")
    unread = head("POST", "/api/v1/nowhere/", {"Content-Length": len(inner)}) + inner
    connection = connect(unread + head("GET", "/api/v1/me/", {"Connection": "close"}))
    answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert [answer[:3] for answer in answers] == [b"404", b"401"]


@pytest.mark.parametrize("sent", [b"\x16\x03\x01\x02\x00", b"GET / HTTP/1.1\nHost: a\n\n"])
def test_what_is_not_http_is_refused_without_waiting_for_its_end(connect, sent):
    assert "not valid HTTP" in reply_on(connect(sent)).problem(400, "invalid")["detail"]


def test_an_oversized_form_is_refused(connect):
    sent = head("POST", "/admin/login/", {"Content-Length": 2**20 + 1})
    reply_on(connect(sent)).problem(413, "too_large")


def test_more_connections_than_files_stop_nobody(server, connect):
    assert "With 256 open files" in server.output
    workers = psutil.Process(server.process.pid).children()
    for number in range(300):
        connect(HALVES["head"] if number % 2 else b"")
    api = RemoteApi(server.url).sign_in()
    assert api.play(api.deal(), "draw")["moves"] == 1
    assert psutil.Process(server.process.pid).children() == workers


def test_unfinished_requests_are_not_all_kept_in_memory(server, connect):
    (worker,) = psutil.Process(server.process.pid).children()
    before = worker.memory_info().rss
    for _ in range(150):
        with suppress(ConnectionError):
            connect(head("POST", "/admin/login/", {"Content-Length": 2**20}) + b"a" * 10**6)
    RemoteApi(server.url).sign_in()
    assert worker.memory_info().rss - before < 100 * 2**20


def test_a_reader_that_stalls_is_cut_off_and_logged(server, connect):
    connect(head("GET", "/endless", {"X-Request-ID": "stalled-reader"})).recv(1)
    RemoteApi(server.url).sign_in()
    assert cut_off(server)["stalled-reader"]["level"] == "info"
    assert len(reply_on(connect(head("GET", "/large"))).text) == 6 * 2**20


@pytest.mark.parametrize("version", [b"1.0", b"1.1"])
def test_an_answer_that_breaks_off_does_not_look_whole(server, connect, version):
    name = f"broken-{version[-1]}"
    connection = connect(head("GET", "/broken", {"X-Request-ID": name}).replace(b"1.1", version))
    with pytest.raises(ConnectionResetError):
        reply_on(connection)
    wait_until(lambda: name in cut_off(server))
    assert cut_off(server)[name]["level"] == "error"
