"""`kosynka serve` as a process: how it starts, what it answers by itself, and how it stops."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing

import pytest

from kosynka.server.application import GRACE_SECONDS
from tests.clients import RemoteApi
from tests.faults.wire import reply_on
from tests.postgres import free_port
from tests.servers import KOSYNKA, running_server

pytestmark = pytest.mark.databaseless


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def begin_post(connection, api, path, length):
    """Send a request's head, and wait until a worker has read it."""
    connection.sendall(
        f"POST /api/v1/{path} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {api.token}\r\n"
        f"Content-Length: {length}\r\nExpect: 100-continue\r\n\r\n".encode()
    )
    assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"


def is_listening(server):
    try:
        connect(server).close()
    except ConnectionError:
        return False
    return True


@pytest.fixture
def refusal(tmp_path):
    """The one line with which `serve` gives up."""

    def refusal(*arguments, **variables):
        env = {"PATH": os.environ["PATH"], "KOSYNKA_DATA_DIR": str(tmp_path)} | variables
        command = [*KOSYNKA, "serve", "--bind", "127.0.0.1:0", *arguments]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode in (1, 2)
        assert "Traceback" not in done.stderr
        return done.stderr.splitlines()[-1]

    return refusal


def test_a_taken_port_is_told_before_anything_else(refusal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert f"{address}: the port is already in use" in refusal("--bind", address)
    assert not list(tmp_path.glob("*.sqlite3"))


def test_a_database_out_of_reach_is_named_without_its_password(refusal):
    line = refusal(DATABASE_URL=f"postgresql://u:hunter2@127.0.0.1:{free_port()}/kosynka")
    assert line.startswith("kosynka: cannot use the database (DATABASE_URL): ")
    assert "hunter2" not in line


def test_no_migrate_will_not_serve_an_empty_database(refusal):
    assert "Run `kosynka migrate` first" in refusal("--no-migrate")


def test_https_without_a_proxy_would_redirect_for_ever(refusal):
    assert "KOSYNKA_PROXIES is 0" in refusal(KOSYNKA_HTTPS="on")


def test_a_wrong_flag_says_what_to_write(refusal):
    assert "--threads: write a whole number from 1 to 64" in refusal("--threads", "0")


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (f"GET /api/v1/?{'x' * 9000} HTTP/1.1\r\nHost: a", 414),
        (f"GET /api/v1/ HTTP/1.1\r\nHost: a\r\nCookie: {'x' * 9000}", 431),
        ("GET /api/v1/ HTTP/1.1\r\nHost: a\r\nno colon", 400),
        ("POST /api/v1/games/ HTTP/1.1\r\nHost: a\r\nContent-Length: -1", 400),
    ],
    ids=["long URL", "long header", "broken header", "negative length"],
)
def test_what_is_not_valid_http_is_refused(server, head, status):
    with connect(server) as connection:
        connection.sendall(f"{head}\r\n\r\n".encode())
        assert reply_on(connection).status == status


def test_every_line_of_output_is_json(server):
    assert [line for line in server.output.splitlines() if not line.startswith("{")] == []


def test_a_304_has_no_length_and_a_head_logs_no_warning(server):
    api = RemoteApi(server.url).sign_in()
    standings = f"contests/{api.post('contests/', {'kind': 'random'}).ok(201)['id']}/standings/"
    unchanged = api.get(standings, {"If-None-Match": api.get(standings).headers["ETag"]})
    assert (unchanged.status, unchanged.headers["Content-Length"]) == (304, None)

    logged = len(server.output)
    for path in ("/", "/healthz", "me/"):
        assert int(api.call("HEAD", path).headers["Content-Length"]) > 0
    assert '"warning"' not in server.output[logged:]


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize("megabytes", [0.1, 30])
def test_a_413_reaches_a_client_that_sends_everything_first(server, megabytes, is_chunked):
    body = b" " * int(megabytes * 2**20)
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", "/api/v1/auth/guest/", iter([body]) if is_chunked else body)
        response = connection.getresponse()
        assert (response.status, json.load(response)["code"]) == (413, "too_large")
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_forwarding_headers_are_ignored_even_from_loopback(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "a.test", "SCRIPT_NAME": "/x"}
    assert RemoteApi(server.url).get("", headers).ok()["docs"] == f"{server.url}/api/v1/docs/"


def test_a_stop_finishes_the_move_in_flight_and_takes_no_more(tmp_path):
    variables = {"KOSYNKA_METRICS_TOKEN": "x" * 16, "TMPDIR": str(tmp_path)}
    with running_server(**variables) as server, connect(server) as slow, connect(server) as idle:
        api, move = RemoteApi(server.url).sign_in(), b'{"from": "stock"}'
        game = api.deal()
        begin_post(slow, api, f"games/{game['id']}/move/", len(move))
        assert list(tmp_path.glob("kosynka-metrics-*"))

        server.process.terminate()
        while is_listening(server):
            time.sleep(0.05)
        slow.sendall(move)
        assert reply_on(slow).ok()["moves"] == 1
        assert server.process.wait(GRACE_SECONDS - 5) == 0
        assert idle.recv(1) == b""
        assert not list(tmp_path.glob("kosynka-metrics-*"))

        server.arguments = ["--no-migrate"]
        server.start()
        assert api.read(game)["moves"] == 1


def test_idle_connections_hold_up_neither_a_request_nor_ctrl_c():
    with ExitStack() as stack:
        flags = ("--workers", "1", "--threads", "1")
        server = stack.enter_context(running_server(*flags, KOSYNKA_LOG_FORMAT="text"))
        stalled, *_idle = [stack.enter_context(connect(server)) for _ in range(50)]
        api = RemoteApi(server.url).sign_in()
        begin_post(stalled, api, "games/", 2)

        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(GRACE_SECONDS - 5) == 0
        assert f"Ctrl+C stops it.\n  Play       {server.url}/\n" in server.output
        assert "Traceback" not in server.output
