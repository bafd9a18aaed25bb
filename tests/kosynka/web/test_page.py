"""The page as it is served. No browser is needed."""

import re
import uuid

import pytest
from django.contrib.staticfiles import finders

from kosynka.players.applications.services import create_application, set_disabled

pytestmark = pytest.mark.databaseless


def test_the_policy_allows_only_this_origin_and_nothing_inline(client):
    response = client.get("/?draw=3&deck=<script>")
    policy = dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert "<script>" not in response.text
    assert not response.cookies


def test_every_address_in_the_page_is_a_static_file(client):
    addresses = re.findall(r'(?:src|href)="([^#"][^"]*)"', client.get("/").text)
    assert "/static/web/js/main.js" in addresses
    assert [name for name in addresses if not finders.find(name.removeprefix("/static/"))] == []


@pytest.mark.django_db
def test_only_an_applications_origins_may_frame_its_page_and_nobody_the_public_one(client):
    def ancestors(response):
        return response["Content-Security-Policy"].partition("frame-ancestors ")[2]

    origins = ["https://portal.example", "http://localhost:3000"]
    portal, bot = create_application("Portal", origins)[0], create_application("Bot")[0]
    page = client.get(f"/embed/{portal.id}/")
    assert ancestors(page).split() == origins
    assert "X-Frame-Options" not in page
    assert 'id="account"' not in page.text
    assert ancestors(client.get(f"/embed/{bot.id}/")) == ancestors(client.get("/")) == "'none'"
    assert client.get("/")["X-Frame-Options"] == "DENY"
    set_disabled(portal, True)
    for missing in (portal.id, uuid.uuid4(), "portal"):
        assert client.get(f"/embed/{missing}/").status_code == 404


def test_the_page_is_only_read(client):
    assert client.post("/").status_code == 405
