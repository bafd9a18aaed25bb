"""Slow, greedy and broken connections, against one worker with four threads."""

import http.client
import socket
import time
from contextlib import ExitStack

import pytest

from tests.clients import RemoteApi
from tests.deployment.programs import wait_until
from tests.faults.wire import head, reply_on
from tests.servers import running_server

pytestmark = pytest.mark.databaseless

GUEST = "/api/v1/auth/guest/"
HALVES = {
    "body": head("POST", GUEST, {"Content-Length": 2}) + b"{",
    "chunk": head("POST", GUEST, {"Transfer-Encoding": "chunked"}) + b"2\r\n{",
    "trailer": head("POST", GUEST, {"Transfer-Encoding": "chunked"}) + b"0\r\nA: b\r\n",
    "form": head("POST", "/admin/login/", {"Content-Length": 100_000}) + b"a=b",
}


@pytest.fixture(scope="module")
def server():
    settings = {"DJANGO_SETTINGS_MODULE": "tests.kosynka.server.hasty", "KOSYNKA_PROXIES": "1"}
    with running_server("--workers=1", "--threads=4", **settings) as running:
        yield running


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def connect(sent=b""):
            connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
            stack.enter_context(connection).sendall(sent)
            return connection

        yield connect


@pytest.fixture
def running(server):
    """Holds each request for /api/held/ in its thread, and counts those that have got one."""
    (server.folder / "hold").touch()
    yield lambda: len(list(server.folder.glob("running-*")))
    (server.folder / "hold").unlink(missing_ok=True)
    wait_until(lambda: not list(server.folder.glob("running-*")))


def held(address, player=None, query=""):
    acting = {"Authorization": "Bearer key", "Kosynka-Player": player} if player else {}
    return head("GET", f"/api/held/{query}", {"X-Forwarded-For": address} | acting)


def test_half_a_request_holds_no_thread_and_is_refused_at_its_deadline(server, connect):
    for _ in range(30):
        connect(), connect(b"GET /api/v1/ HTTP/1.1\r\nHo")
    stalled = [connect(half) for half in HALVES.values()]
    RemoteApi(server.url).sign_in().deal()
    for connection in stalled:
        assert "in time" in reply_on(connection).problem(400, "invalid")["detail"]


def test_a_caller_gets_two_threads_even_if_it_hangs_up_and_the_rest_get_503(
    server, connect, running
):
    first = [connect(held("192.0.2.1")) for _ in range(2)]
    wait_until(lambda: running() == 2)
    for connection in first:
        connection.close()
    waiting = connect(held("192.0.2.1"))
    RemoteApi(server.url).sign_in().deal()
    reply = reply_on(waiting)
    reply.problem(503, "unavailable")
    assert reply.headers["Retry-After"]
    assert reply.headers["X-Request-ID"] in server.output
    assert running() == 2


def test_healthz_answers_while_every_thread_is_busy(server, connect, running):
    for number in range(4):
        connect(held(f"192.0.2.{number + 10}"))
    wait_until(lambda: running() == 4)
    RemoteApi(server.url).get("/healthz").ok()


def test_an_applications_players_are_separate_callers(connect, running):
    for player in "abc":
        reply_on(connect(held("192.0.2.2", player, "?now"))).ok()
    for player in "abc":
        connect(held("192.0.2.2", player))
    wait_until(lambda: running() == 3)
    reply_on(connect(held("192.0.2.2", "new", "?now"))).ok()


def test_players_whom_the_worker_has_not_seen_do_not_wait_for_each_other(connect, running):
    for player in "xyz":
        connect(held("192.0.2.3", player))
    wait_until(lambda: running() == 3)


def test_a_token_that_the_worker_has_not_seen_gets_two_threads(connect, running):
    for _ in range(2):
        connect(held("192.0.2.4", "eager"))
    wait_until(lambda: running() == 2)
    reply_on(connect(held("192.0.2.4", "eager"))).problem(503, "unavailable")
    assert running() == 2


def test_newcomers_delay_neither_a_game_nor_the_pages_at_their_address(server, connect, running):
    api = RemoteApi(server.url).sign_in()
    game = api.deal()
    for _ in range(30):
        connect(held("127.0.0.1"))
    wait_until(lambda: running() == 2)
    assert api.play(game, "draw")["moves"] == 1
    browsers = [connect(head("GET", "/")) for _ in range(30)]
    assert {reply_on(browser).status for browser in browsers} == {200}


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


def test_an_offer_of_http2_is_ignored_and_its_body_is_read(connect):
    """Java's own client makes one with every request."""
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    sent = head("POST", GUEST, offer | {"Content-Length": 8}) + b'{"a": 1}'
    assert "a" in reply_on(connect(sent)).problem(400, "invalid")["errors"]


def test_an_oversized_form_is_refused(connect):
    sent = head("POST", "/admin/login/", {"Content-Length": 2**20 + 1})
    reply_on(connect(sent)).problem(413, "too_large")


def test_a_reader_that_stalls_is_cut_off_and_logged(server, connect):
    connect(head("GET", "/endless", {"X-Request-ID": "stalled-reader"})).recv(1)
    wait_until(lambda: "stalled-reader" in server.output)
    assert "GET /endless 499" in server.output
    assert len(reply_on(connect(head("GET", "/large"))).text) == 6 * 2**20


def test_an_answer_that_breaks_off_does_not_look_whole(server, connect):
    with pytest.raises(http.client.IncompleteRead):
        reply_on(connect(head("GET", "/broken")))
    assert "GET /broken 500" in server.output
