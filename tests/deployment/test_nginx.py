"""nginx by itself, before a stand-in for the service that reports what it is sent."""

import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import translation

from kosynka.http.problems import Code
from tests.clients import RemoteApi
from tests.deployment import manual
from tests.deployment.names import running_names
from tests.deployment.nginx import running_nginx
from tests.deployment.programs import wait_until
from tests.faults.wire import head, reply_on
from tests.postgres import free_port

pytestmark = pytest.mark.databaseless

LARGE_ANSWER = 32 * 1024 * 1024  # more than the sockets on its way can hold


class Mirror(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.begun.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.endswith("/crash"):
            return
        seen = {"copy": self.server.server_address[0], "size": len(body), "path": self.path}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(seen | dict(self.headers)).encode())
        if self.path.endswith("/large"):
            self.wfile.write(b" " * LARGE_ANSWER)
        self.server.finished.append(self.path)

    do_GET = do_PUT = do_DELETE = do_POST

    def log_message(self, *arguments):
        pass


class Front:
    def __init__(self, running):
        self.running, self.port, self.begun, self.finished = running, free_port(), [], []
        self.names = running.enter_context(running_names())
        self.nginx = running.enter_context(running_nginx(self.names, self.port))
        self.api = RemoteApi(self.nginx.url)

    def add_copy(self, address="127.0.0.2"):
        copy = self.running.enter_context(ThreadingHTTPServer((address, self.port), Mirror))
        copy.begun, copy.finished = self.begun, self.finished
        threading.Thread(target=copy.serve_forever, args=[0.02]).start()
        self.running.callback(copy.shutdown)
        self.names.addresses.add(address)
        return copy


@pytest.fixture
def front():
    with ExitStack() as running:
        yield Front(running)


def own_problem(reply, code, language="en"):
    with translation.override(language):
        assert reply.problem(code.status, code)["title"] == str(code.heading)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert ("Retry-After" in reply.headers) == (code is Code.UNAVAILABLE)
    assert ("Allow" in reply.headers) == (code is Code.METHOD_NOT_ALLOWED)
    assert reply.json["type"] == code.type
    return reply.json


def test_a_client_cannot_choose_its_address_or_scheme(front):
    front.add_copy()
    claims = {
        "X-Forwarded-For": "203.0.113.7",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Ssl": "on",
        "X-Forwarded-Host": "elsewhere.example",
        "Forwarded": "for=203.0.113.7",
    }
    seen = front.api.get("me/", claims | {"Host": "cards.example:8080"}).ok()
    passed = {name: seen[name] for name in claims if name in seen}
    assert passed == {"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "http"}
    assert seen["Host"] == "cards.example:8080"


def test_behind_a_trusted_proxy_the_client_is_the_one_that_it_names(front):
    front.add_copy()
    documented = manual.block("deployment.md", "Behind another proxy")
    (front.nginx.folder / "local/proxy.conf").write_text(
        documented.replace("172.16.0.0/12", "127.0.0.1")
    )
    front.nginx.restart()
    seen = front.api.get("me/", {"X-Forwarded-For": "198.51.100.1, 203.0.113.7"}).ok()
    assert (seen["X-Forwarded-For"], seen["X-Forwarded-Proto"]) == ("203.0.113.7", "https")


@pytest.mark.parametrize("path", ["/api", "/api/v1/players/%D0%AF%2F/stats?draw=3", "/admin/"])
def test_paths_arrive_unchanged(front, path):
    front.add_copy()
    assert front.api.get(path).ok()["path"] == path


@pytest.mark.parametrize("method", ["PUT", "DELETE"])
def test_an_applications_requests_arrive_unchanged(front, method):
    front.add_copy()
    path = "/api/v1/app/players/tg:1@a.b/"
    seen = front.api.call(method, path, None, {"Kosynka-Player": "tg:1@a.b"}).ok()
    assert (seen["path"], seen["Kosynka-Player"]) == (path, "tg:1@a.b")


def test_the_service_alone_says_what_may_be_framed(front):
    front.add_copy()
    headers = front.api.get("/embed/1/").headers
    assert not {"X-Frame-Options", "Content-Security-Policy"} & set(headers)


def test_metrics_are_not_passed_on(front):
    front.add_copy()
    for path in ["/metrics", "/metrics/", "/%6detrics", "/api/../metrics"]:
        assert front.api.get(path).status == 404
    assert front.begun == []


def test_a_slow_request_reaches_the_service_only_when_it_is_whole(front):
    front.add_copy()
    with front.nginx.connect() as slow:
        slow.sendall(head("POST", "/api/slow", {"Content-Length": 4}) + b"{")
        for _ in range(10):
            front.api.get("/api/quick").ok()
        assert "/api/slow" not in front.begun
        slow.sendall(b"  }")
        assert reply_on(slow).ok()["size"] == 4


def test_the_service_does_not_wait_for_a_slow_reader(front):
    front.add_copy()
    with front.nginx.connect() as slow:
        slow.sendall(head("GET", "/api/large"))
        wait_until(lambda: front.finished)
        assert len(reply_on(slow).text) > LARGE_ANSWER


def test_copies_are_followed_as_they_come_and_go(front):
    first = front.add_copy("127.0.0.2")
    front.add_copy("127.0.0.3")
    wait_until(lambda: front.api.post("games/").ok()["copy"] == "127.0.0.2")
    first.shutdown()
    first.server_close()
    assert {front.api.post("games/").ok()["copy"] for _ in range(20)} == {"127.0.0.3"}
    front.add_copy("127.0.0.4")
    wait_until(lambda: front.api.post("games/").ok()["copy"] == "127.0.0.4")


def test_a_post_that_a_copy_may_have_acted_on_is_not_sent_again(front):
    front.add_copy("127.0.0.2")
    front.add_copy("127.0.0.3")
    own_problem(front.api.post("/api/crash"), Code.UNAVAILABLE)
    assert front.begun == ["/api/crash"]


@pytest.mark.parametrize("copies", [[], ["127.0.0.2"]], ids=["none listed", "none listening"])
def test_without_a_copy_the_answer_is_503(front, copies):
    front.names.addresses.update(copies)
    reply = front.api.get("me/?secret=1", {"Accept-Language": "de, ru-RU;q=0.9, en;q=0.5"})
    own_problem(reply, Code.UNAVAILABLE, "ru")
    own_problem(front.api.get("me/", {"Accept-Language": "en, ru;q=0.5"}), Code.UNAVAILABLE)

    page = front.api.get("/")
    assert (page.status, page.headers["Content-Type"]) == (503, "text/plain; charset=utf-8")

    asks = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = front.api.call("OPTIONS", "me/", None, asks)
    assert preflight.status == 204
    assert preflight.headers["Access-Control-Allow-Methods"] == "PATCH"
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization"

    request_id = reply.headers["X-Request-ID"]
    wait_until(lambda: request_id in front.nginx.output)
    (logged,) = [json.loads(line) for line in front.nginx.output.split("\n") if request_id in line]
    assert (logged["path"], logged["status"]) == ("/api/v1/me/", 503)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_body_may_be_64_kib_and_no_more(front, language):
    front.add_copy()
    headers = {"Accept-Language": language}
    for chunked in (False, True):
        for size in (65536, 65537):
            body = b" " * size
            reply = front.api.send("POST", "/api/v1/", iter([body]) if chunked else body, headers)
            if size == 65536:
                assert reply.ok()["size"] == size
            else:
                own_problem(reply, Code.TOO_LARGE, language)


@pytest.mark.parametrize(
    ("request_head", "code"),
    [
        (head("GET", "/api/v1/" + "a" * 9000), Code.INVALID),
        (head("GET", "/api/v1/%00"), Code.INVALID),
        (head("GET", "/api/v1/%zz"), Code.INVALID),
        (head("GET", "/api/v1/", {"Authorization": "a" * 9000}), Code.INVALID),
        (head("POST", "/api/v1/", {"Content-Length": "many"}), Code.INVALID),
        (head("POST", "/api/v1/", {"Transfer-Encoding": "gzip"}), Code.INVALID),
        (head("POST", "/api/v1/", {"Transfer-Encoding": "chunked"}) + b"xyz\r\n", Code.INVALID),
        (head("TRACE", "/api/v1/"), Code.METHOD_NOT_ALLOWED),
    ],
    ids=["long path", "NUL", "escape", "long header", "length", "encoding", "chunk", "TRACE"],
)
def test_what_nginx_cannot_read_gets_a_problem_document(front, request_head, code):
    with front.nginx.connect() as connection:
        connection.sendall(request_head)
        own_problem(reply_on(connection), code)


def test_a_certificate_authority_can_read_its_challenge(front):
    challenges = front.nginx.folder / "local/acme/.well-known/acme-challenge"
    challenges.mkdir(parents=True)
    (challenges / "abc").write_text("proof")
    assert front.api.get("/.well-known/acme-challenge/abc").text == "proof"
