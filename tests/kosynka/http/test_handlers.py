"""Whatever a view raises becomes the problem that it means."""

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import connection
from django.http import Http404
from rest_framework import exceptions

from kosynka.http.problems import Code, ErrorCode


class Gone(exceptions.APIException):
    status_code, default_detail = 410, "It has gone."


@pytest.fixture
def answer_to(api, monkeypatch):
    def ask(work):
        monkeypatch.setattr("kosynka.players.account_views.own_player_json", lambda *_: work())
        return api.get("me/")

    return ask


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (Http404("No Secret matches the query."), 404, "not_found"),
        (PermissionDenied("Secret"), 403, "forbidden"),
        (BadRequest("Secret"), 400, "invalid"),
        (exceptions.NotFound(), 404, "not_found"),
        (exceptions.PermissionDenied(), 403, "forbidden"),
        (exceptions.AuthenticationFailed(), 401, "unauthenticated"),
        (exceptions.ParseError(), 400, "invalid"),
        (exceptions.ValidationError("Wrong."), 400, "invalid"),
        (exceptions.Throttled(7), 429, "throttled"),
        (Gone(), 410, "invalid"),
        (exceptions.APIException("Secret"), 500, "server_error"),
    ],
)
def test_djangos_and_drfs_errors(answer_to, error, status, code):
    def fail():
        raise error

    reply = answer_to(fail)
    document = reply.problem(status, code)
    assert document["type"] == f"urn:kosynka:problem:{code}"
    assert ("errors" in document) == (code == "invalid")
    assert reply.headers.get("Retry-After") == ("7" if status == 429 else None)
    assert "Secret" not in reply.text


def test_a_syntax_error_is_not_a_busy_database(answer_to):
    answer_to(lambda: connection.cursor().execute("SELEKT 1")).problem(500, "server_error")


def test_no_two_apps_mean_different_things_by_one_code(visitor):
    visitor.get("").ok()  # imports every view
    codes = [code for declared in ErrorCode.__subclasses__() for code in declared]
    assert len({(code, code.status, str(code.heading)) for code in codes}) == len(set(codes))
    assert len(set(codes)) > len(Code)
