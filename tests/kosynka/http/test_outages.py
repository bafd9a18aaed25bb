"""A database that fails gives 503, wherever in a request that happens."""

from contextlib import contextmanager

import pytest
from django.db import InterfaceError, OperationalError, connection

from config.settings.access import DEFAULT_RATES
from kosynka.players.models import Player
from tests.clients import PASSWORD


@contextmanager
def failing(statement="", error=OperationalError):
    def execute(run, sql, *args):
        if statement in sql and "SAVEPOINT" not in sql:
            raise error("the database at /srv/secret has gone")
        return run(sql, *args)

    with connection.execute_wrapper(execute):
        yield


def assert_unavailable(response):
    assert response.status_code == 503
    assert int(response["Retry-After"]) > 0
    assert response["Content-Type"].startswith("text/html")
    assert "Try again" in response.text
    assert "secret" not in response.text


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
@pytest.mark.parametrize("path", ["me/", "", "docs/", "/readyz"])
def test_while_a_token_is_checked_or_a_probe_asks(api, path, error):
    with failing(error=error):
        reply = api.get(path)
        api.get("/healthz").ok()
    assert "secret" not in reply.problem(503, "unavailable")["detail"]
    assert int(reply.headers["Retry-After"]) > 0


def test_while_a_limit_is_counted_nobody_slips_past_it(visitor, settings):
    settings.KOSYNKA_RATES = DEFAULT_RATES
    with failing("limits_counter"):
        visitor.post("auth/guest/").problem(503, "unavailable")
    assert not Player.objects.exists()


def test_in_the_admin_panel(admin_session):
    with failing():
        assert_unavailable(admin_session.get("/admin/"))
        assert_unavailable(admin_session.post("/admin/login/", {"username": "a", "password": "b"}))


def test_in_middleware_that_saves_a_session(admin_session, settings):
    settings.SESSION_SAVE_EVERY_REQUEST = True
    with failing('UPDATE "django_session"'):
        assert_unavailable(admin_session.get("/admin/jsi18n/"))


def test_in_an_api_view_that_is_not_drfs(visitor, monkeypatch):
    monkeypatch.setattr("kosynka.http.handlers.count_request", lambda who: Player.objects.count())
    visitor.client.raise_request_exception = False
    with failing():
        visitor.get("nowhere/").problem(503, "unavailable")


@pytest.fixture
def admin_session(client, db):
    client.force_login(Player.objects.create_superuser("operator", PASSWORD))
    return client
