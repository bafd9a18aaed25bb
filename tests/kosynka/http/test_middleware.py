"""What the API and the probes skip, and what pages keep."""

import pytest
from django.test import Client

pytestmark = [pytest.mark.databaseless, pytest.mark.django_db]


def test_the_api_skips_the_pages_middleware_but_not_their_safety_headers(client):
    api, page = client.get("/api/v1/docs/"), client.get("/admin/login/")
    assert not hasattr(api.wsgi_request, "session")
    assert hasattr(page.wsgi_request, "session")
    for response in (api, page):
        assert response["X-Frame-Options"] == "DENY"
        assert response["X-Content-Type-Options"] == "nosniff"
        assert int(response["Content-Length"]) == len(response.content)


def marking(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Marked"] = "yes"
        return response

    return middleware


@pytest.mark.parametrize("path", ["/api/v1/", "/api/v1/nowhere", "/healthz", "/admin/login/"])
def test_added_middleware_runs_for_every_request(settings, path):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.marking"]
    assert Client().get(path)["X-Marked"] == "yes"


def test_the_admin_panel_still_wants_its_csrf_token():
    assert Client(enforce_csrf_checks=True).post("/admin/login/").status_code == 403


def test_only_the_probes_answer_under_any_host_name(visitor, settings):
    settings.ALLOWED_HOSTS, stranger = ["cards.test"], {"Host": "10.1.2.3:8000"}
    visitor.get("/healthz", stranger).ok()
    visitor.get("/readyz/", stranger).ok()
    assert "Host" in visitor.get("me/", stranger).problem(400, "invalid")["errors"]
    assert visitor.get("/admin/login/", stranger).status == 400
    visitor.get("me/", {"Host": "cards.test"}).ok(401)


def test_an_unknown_route_is_a_problem_even_with_debug_on(visitor, settings):
    settings.DEBUG = True
    visitor.get("nowhere").problem(404, "not_found")
