import io
import json
import logging

import pytest
from django.core import signals

from games.models import Game
from games.rules import ALL_CARDS
from games.services import playing
from kosynka.http.limits import concurrency
from kosynka.http.logs import JsonFormatter, TextFormatter, scrub
from tests.applications import LocalApplication
from tests.clients import PASSWORD, LocalApi

pytestmark = pytest.mark.databaseless

DECK = " ".join(map(str, ALL_CARDS))


class Log(logging.StreamHandler):
    @property
    def text(self):
        return self.stream.getvalue()

    @property
    def entries(self):
        return [json.loads(line) for line in self.text.splitlines()]


@pytest.fixture
def log():
    handler = Log(io.StringIO())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield handler
    logging.root.removeHandler(handler)


def test_a_request_makes_one_line_with_the_id_in_its_header(api, log):
    reply = api.get("me")
    [entry] = log.entries
    assert entry.pop("duration_ms") > 0
    assert entry.pop("time").endswith("Z")
    assert entry.pop("pid")
    assert entry == {
        "level": "info",
        "logger": "kosynka.requests",
        "message": "GET /api/v1/me/ 200",
        "request_id": reply.headers["X-Request-ID"],
        "method": "GET",
        "path": "/api/v1/me/",
        "status": 200,
        "address": "127.0.0.1",
        "player": api.player["id"],
    }


def test_every_kind_of_answer_has_an_id_of_its_own(visitor):
    paths = ["me/", "nowhere/", "/healthz", "/admin/", "/static/admin/css/base.css", "/nowhere"]
    assert len({visitor.get(path).headers["X-Request-ID"] for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("given", "is_kept"),
    [("front-end_0042", True), ("short", False), ("x" * 65, False), ('a "quoted" id', False)],
)
def test_a_callers_id_is_kept_if_it_is_sane(visitor, given, is_kept):
    answered = visitor.get("me/", {"X-Request-ID": given}).headers["X-Request-ID"]
    assert (answered == given) == is_kept


def test_healthy_probes_are_not_logged(visitor, log):
    visitor.get("/healthz").ok(), visitor.get("/readyz").ok()
    assert not log.text


def test_secrets_stay_out_wherever_a_client_puts_them(db, log):
    api = LocalApi().register("masha")
    api.deal(deck=DECK)
    api.get(f"me/?token={api.token}&password=hunter2")
    api.get(f"players/{api.token}/stats/", {"X-Request-ID": api.token})
    api.get(f"/{DECK.replace(' ', '%20')}", {"Referer": f"/?deck={DECK}"})
    assert len(log.entries) == 5
    for secret in (api.token[4:], PASSWORD, "hunter2", DECK[:11]):
        assert secret not in log.text


def test_an_applications_secrets_stay_out_too(db, log):
    portal = LocalApplication()
    browser = portal.browser_of("anna")
    for secret in (portal.token, browser.token):
        browser.get(f"players/{secret}/stats/", {"X-Request-ID": secret})
        assert secret[4:] not in log.text
    assert log.entries[-1]["application"] == str(portal.application.id)


def test_an_export_is_logged_by_how_it_ended(api, log, monkeypatch):
    api.deal()
    whole = api.get("me/export/")
    left = api.client.get("/api/v1/me/export/", headers={"Authorization": f"Bearer {api.token}"})
    monkeypatch.setattr(signals.request_finished, "receivers", [])  # which close the database
    left.close()
    monkeypatch.setattr("games.player_data.visible", lambda board: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.get("me/export/")
    exports = [entry for entry in log.entries if entry.get("path") == "/api/v1/me/export/"]
    assert [entry["status"] for entry in exports] == [200, 499, 500]
    assert exports[0]["request_id"] == whole.headers["X-Request-ID"]
    assert "ZeroDivisionError" in log.entries[-2]["exception"]
    assert not concurrency._queues


def test_a_crash_is_traced_without_the_values_in_its_message(api, log, monkeypatch):
    game = api.deal()
    board = Game.objects.get().board

    def crash(*args, **kwargs):
        try:
            raise KeyError(PASSWORD)
        except KeyError as error:
            raise ValueError(board) from error

    monkeypatch.setattr(playing, "make_move", crash)
    reply = api.act(game, "move", {"from": "stock"})
    reply.problem(500, "server_error")
    _dealt, traced, answered = log.entries
    assert traced["request_id"] == answered["request_id"] == reply.headers["X-Request-ID"]
    assert traced["level"] == answered["level"] == "error"
    assert "in crash" in traced["exception"]
    assert "\nKeyError\n" in traced["exception"]
    assert traced["exception"].endswith("\nValueError")
    assert PASSWORD not in log.text


@pytest.mark.parametrize("deck", [DECK, DECK.replace(" ", ""), str(DECK.split())])
def test_a_deck_is_scrubbed_however_it_is_written(deck):
    assert not any(card in scrub(f"dealt {deck}") for card in DECK.split())


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
def test_a_path_cannot_forge_a_line(visitor, log, formatter):
    log.setFormatter(formatter())
    visitor.get("x%0Aerror%20%1B[31m%25s%E2%80%A8forged/")
    assert len(log.text.splitlines()) == 1
    assert "\x1b" not in log.text
    assert "forged/ 404" in log.text
