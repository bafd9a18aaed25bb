"""Oversized and deeply nested bodies, sent straight to gunicorn."""

import socket
from contextlib import suppress
from itertools import repeat
from pathlib import Path

import psutil
import pytest

from tests.clients import RemoteApi
from tests.faults.wire import head, reply_on

pytestmark = pytest.mark.databaseless

MEBIBYTE = 1024 * 1024
FLOOD_MEBIBYTES = 256
CHUNKED = {"Transfer-Encoding": "chunked"}
NESTED = {
    "arrays": b"[" * 30_000 + b"]" * 30_000,
    "objects": b'{"a":' * 10_000 + b"1" + b"}" * 10_000,
    "unclosed": b"[" * 65_536,
    "in a field": b'{"deck":' + b"[" * 900 + b"]" * 900 + b"}",
}


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def peak_memory(server):
    """The most that each worker has ever held, in MiB, added up."""
    total = 0
    for worker in psutil.Process(server.process.pid).children():
        status = Path(f"/proc/{worker.pid}/status").read_text()
        total += int(status.split("VmHWM:")[1].split()[0])
    return total / 1024


@pytest.fixture(scope="module")
def player(server):
    return RemoteApi(server.url).sign_in()


@pytest.mark.parametrize(
    ("headers", "start"),
    [
        ({"Content-Length": 65_537}, b""),
        ({"Content-Length": 10**12}, b"{"),
        (CHUNKED, chunk(b" " * 1024) * 80),
        (CHUNKED, b"ffffffffff\r\n" + b" " * 80 * 1024),
    ],
    ids=["a byte over", "a terabyte", "many chunks", "one endless chunk"],
)
def test_an_oversized_body_is_refused_without_waiting_for_its_end(server, headers, start):
    with connect(server) as connection:
        connection.sendall(head("POST", "/api/v1/auth/guest/", headers) + start)
        reply_on(connection).problem(413, "too_large")


@pytest.mark.parametrize(
    "body",
    [
        b"xyz\r\n",
        b"1;" + b"a" * 20_000,
        b"2\r\n{}xx",
        b"2;\x00\r\n{}\r\n0\r\n\r\n",
    ],
    ids=["size", "long size", "end of a chunk", "extension"],
)
def test_broken_chunks_are_the_clients_fault(server, body):
    with connect(server) as connection:
        connection.sendall(head("POST", "/api/v1/auth/guest/", CHUNKED) + body)
        assert reply_on(connection).status == 400


@pytest.mark.skipif(not psutil.LINUX, reason="reads the workers' peak memory from /proc")
@pytest.mark.parametrize("path", ["/api/v1/auth/guest/", "/api/v1/games/", "/admin/login/"])
@pytest.mark.parametrize(
    ("headers", "start", "piece"),
    [
        ({"Content-Length": FLOOD_MEBIBYTES * MEBIBYTE}, b"", b"[" * MEBIBYTE),
        (CHUNKED, b"", chunk(b"[" * MEBIBYTE)),
        (CHUNKED, b"1;", b"a" * MEBIBYTE),
        (CHUNKED, chunk(b"{}") + b"0\r\nTrailer: ", b"a" * MEBIBYTE),
    ],
    ids=["with a length", "chunked", "endless chunk header", "endless trailer"],
)
def test_a_flood_is_not_held_in_memory(server, player, path, headers, start, piece):
    before = peak_memory(server)
    with connect(server) as connection, suppress(ConnectionError):
        connection.sendall(head("POST", path, headers) + start)
        for data in repeat(piece, FLOOD_MEBIBYTES):
            connection.sendall(data)
        assert 400 <= reply_on(connection).status < 500
    assert peak_memory(server) - before < FLOOD_MEBIBYTES / 8
    player.get("me/").ok()


@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "chunked"])
@pytest.mark.parametrize("shape", NESTED)
def test_a_deeply_nested_body_is_refused(player, shape, chunked):
    body = iter([NESTED[shape]]) if chunked else NESTED[shape]
    headers = {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}
    problem = player.send("POST", "/api/v1/games/", body, headers).problem(400, "invalid")
    assert "nested too deeply" in problem["detail"]


def test_a_chunked_body_of_the_largest_size_is_read_whole(player):
    pieces = [b'{"draw":', *[b" " * 6] * 10_921, b"3}"]
    assert sum(map(len, pieces)) == 65_536
    headers = {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}
    assert player.send("POST", "/api/v1/games/", iter(pieces), headers).ok(201)["draw"] == 3
