"""Input that trips Django, DRF or a database up: each gets a 4xx problem, and changes nothing."""

import socket
from io import BytesIO

import pytest
from django.test.client import encode_multipart

from games.models import Game
from kosynka.players.models import Player
from tests.clients import RemoteApi

HUGE = b"9" * 5000
BAD_BODIES = {
    "nested arrays": b"[" * 1000 + b"]" * 1000,
    "nested in a field": b'{"FIELD": ' + b"[" * 500 + b"]" * 500 + b"}",
    "nested objects": b'{"a":' * 9000 + b"1" + b"}" * 9000,
    "NUL": b'{"FIELD": "a\\u0000b"}',
    "NUL in a key": b'{"\\u0000": 1}',
    "surrogate": b'{"FIELD": "\\ud800"}',
    "surrogate in a key": b'{"\\ud800": 1}',
    "surrogate further in": b'{"FIELD": [{"\\udfff": 1}]}',
    "5,000 digits": b'{"FIELD": ' + HUGE + b"}",
    "NaN": b'{"FIELD": NaN}',
    "1e999": b'{"FIELD": 1e999}',
    "an object": b'{"FIELD": {"a": 1}}',
    "not UTF-8": b'{"FIELD": "\xff"}',
    "UTF-16": "{}".encode("utf-16"),
    "an array": b"[]",
    "null": b"null",
    "cut short": b'{"FIELD": ',
}
FIELDS = [
    ("games/", "draw"),
    ("games/", "deck"),
    ("games/", "id"),
    ("auth/login/", "username"),
    ("auth/register/", "password"),
    ("GAME/move/", "card"),
    ("GAME/moves/", "moves"),
    ("GAME/undo/", "to_move"),
    ("GAME/auto-collect/", "mode"),
    ("GAME/abandon/", "version"),
    ("GAME/pause/", "version"),
    ("me/delete/", "password"),
]


@pytest.fixture
def game(api):
    """The path of a game in play. Afterwards, nothing may have changed."""
    path = f"games/{api.play(api.deal(), 'draw')['id']}"
    before = list(Game.objects.values()), list(Player.objects.values())
    yield path
    assert (list(Game.objects.values()), list(Player.objects.values())) == before


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_a_bad_body(api, game, body):
    for route, field in FIELDS:
        reply = api.post(route.replace("GAME", game), body.replace(b"FIELD", field.encode()))
        assert reply.problem(400, "invalid")["errors"]


@pytest.mark.parametrize("number", [2**63, 10**30, -1, 1.5, True, "x"])
def test_a_number_out_of_range(api, game, number):
    for field in ("version", "to_move"):
        assert list(
            api.post(f"{game}/undo/", {field: number}).problem(400, "invalid")["errors"]
        ) == [field]


@pytest.mark.parametrize(
    "value",
    ["%00", "%ED%A0%80", "%FF", str(10**30), HUGE.decode(), "-1", "NaN", "a.b"],
    ids=lambda value: value[:9],
)
def test_a_bad_query(api, game, value):
    for name in ("status", "draw", "kind", "order", "limit", "cursor"):
        assert list(api.get(f"games/?{name}={value}").problem(400, "invalid")["errors"]) == [name]
    api.get(f"{game}/?{value}=1").problem(400, "invalid")
    api.get(f"games/{value}/").problem(404, "not_found")
    api.get(f"players/{value}/stats/").problem(404, "not_found")


def test_unknown_and_repeated_parameters_are_named(api, game):
    assert list(api.post("games/?draw=3").problem(400, "invalid")["errors"]) == ["draw"]
    assert list(api.get("me/?format=json").problem(400, "invalid")["errors"]) == ["format"]
    assert list(api.get("games/?draw=1&draw=3").problem(400, "invalid")["errors"]) == ["draw"]
    api.get("games/?" + "a&" * 2000).problem(400, "invalid")


def test_the_size_limit_is_64_kib(api):
    body = b'{"draw": 3}'.ljust(64 * 1024)
    assert api.post("games/", body).ok(201)["draw"] == 3
    api.post("games/", body + b" ").problem(413, "too_large")


def test_only_json_is_read_but_an_empty_body_needs_no_type(api):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    api.post("games/", b"draw=3", form).problem(415, "unsupported_media_type")
    api.post("games/", b"", form).ok(201)
    typed = {"Content-Type": "Application/JSON; charset=UTF-8"}
    assert api.post("games/", b'\xef\xbb\xbf{"draw": 3}', typed).ok(201)["draw"] == 3


@pytest.mark.databaseless
@pytest.mark.parametrize(
    "parameter",
    ["charset=rot13", "charset=utf-16", "charset=unicode_escape", "x*=bogus''x", "x=" + ";" * 5000],
    ids=lambda parameter: parameter[:22],
)
def test_a_query_is_utf_8_whatever_the_content_type_says(server, parameter):
    api, kind = RemoteApi(server.url).sign_in(), f"application/json; {parameter}"
    reply = api.get("games/?%D1%8F%5Cud800=1", {"Content-Type": kind})
    assert list(reply.problem(400, "invalid")["errors"]) == ["я\\ud800"]
    assert api.post("games/", {"draw": 3}, {"Content-Type": kind}).ok(201)["draw"] == 3


@pytest.mark.databaseless
def test_a_multipart_form_keeps_its_boundary(server):
    token, boundary = "a" * 32, "--cut"
    form = encode_multipart(boundary, {"csrfmiddlewaretoken": token, "username": "Маша"})
    kind = f"multipart/form-data; charset=rot13; boundary={boundary}"
    headers = {"Content-Type": kind, "Cookie": f"csrftoken={token}"}
    assert 'value="Маша"' in RemoteApi(server.url).post("/admin/login/", form, headers).text


def test_a_generated_client_may_accept_only_problems(api):
    api.post("auth/logout/", None, {"Accept": "application/problem+json"}).ok(204)


def test_a_chunked_body_is_read_within_the_limit(server):
    api = RemoteApi(server.url).sign_in()
    headers = {"Authorization": f"Bearer {api.token}", "Content-Type": "application/json"}
    assert (
        api.send("POST", "/api/v1/games", iter([b'{"dr', b'aw": 3}']), headers).ok(201)["draw"] == 3
    )
    assert api.send("POST", "/api/v1/games", iter([]), headers).ok(201)["draw"] == 1
    api.send("POST", "/api/v1/games", iter([b" " * 40_000] * 2), headers).problem(413, "too_large")


@pytest.mark.parametrize(("can_read", "status"), [(True, 201), (False, 400)])
def test_under_another_wsgi_server_a_chunked_body_is_never_taken_for_empty(api, can_read, status):
    environ = {"wsgi.input": BytesIO(b'{"draw": 3}'), "wsgi.input_terminated": can_read}
    headers = {"Authorization": f"Bearer {api.token}", "Transfer-Encoding": "chunked"}
    answer = api.client.generic("POST", "/api/v1/games/", headers=headers, **environ)
    assert (answer.status_code, answer.json().get("draw")) == (status, 3 if can_read else None)


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 11\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nZZ\r\n"]
)
def test_a_body_that_breaks_off_deals_nothing(server, rest):
    api = RemoteApi(server.url).sign_in()
    head = (
        f"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {api.token}\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        line.sendall(head.encode() + rest)
        line.shutdown(socket.SHUT_WR)
        answer = line.makefile("rb").read()
    assert not answer or answer.startswith(b"HTTP/1.1 400")
    api.get("games/current/").problem(404, "not_found")
