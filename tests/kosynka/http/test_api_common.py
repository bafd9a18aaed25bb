import re

import pytest

ORIGIN = {"Origin": "https://cards.example"}
RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}


def test_routes_answer_alike_without_the_slash(api):
    game = api.post("games").ok(201)
    assert api.get(f"games/{game['id']}").ok() == game
    assert api.get("/api/v1").ok() == api.get("/api/v1/").ok()


@pytest.mark.parametrize(
    ("method", "path", "headers", "status", "code"),
    [
        ("GET", "/api", {}, 404, "not_found"),
        ("POST", "/api/v2/games/", {}, 404, "not_found"),
        ("GET", "games/current/", {}, 404, "not_found"),
        ("GET", "me/", {"Authorization": ""}, 401, "unauthenticated"),
        ("DELETE", "games/", {}, 405, "method_not_allowed"),
        ("POST", "docs/", {}, 405, "method_not_allowed"),
        ("GET", "me/", {"Accept": "text/xml"}, 406, "not_acceptable"),
        ("GET", "me/", {"Host": "no such host"}, 400, "invalid"),
        ("GET", "games/?limit=x", {}, 400, "invalid"),
    ],
)
def test_every_error_is_a_translated_problem_with_cors_headers(
    api, method, path, headers, status, code
):
    reply = api.call(method, path, None, headers | ORIGIN)
    english = reply.problem(status, code)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    russian = api.call(method, path, None, headers | RUSSIAN).problem(status, code)
    for text in ("title", "detail"):
        assert re.search("[а-я]", russian[text])
        assert not re.search("[а-я]", english[text])


def test_a_fault_of_ours_shows_no_internals(api, monkeypatch):
    monkeypatch.setattr("games.services.history.current_game", lambda player: {}["the deck"])
    assert "deck" not in str(api.get("games/current/").problem(500, "server_error"))


def test_a_preflight_needs_no_token_and_nothing_sets_a_cookie(visitor):
    asked = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization",
    }
    headers = visitor.call("OPTIONS", "me", None, ORIGIN | asked).headers
    assert "authorization" in headers["Access-Control-Allow-Headers"]
    assert "PATCH" in headers["Access-Control-Allow-Methods"]
    headers = visitor.post("auth/guest/", None, ORIGIN).headers
    assert {"location", "retry-after"} <= set(headers["Access-Control-Expose-Headers"].split(", "))
    assert headers["Cache-Control"] == "no-store"
    assert not visitor.client.cookies
