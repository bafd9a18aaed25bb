"""The web client's page as it is served.

These stay out of `web/`, where Django refuses to use the database while Chromium is open.
"""

import io
import json
import re
import uuid
from pathlib import Path
from urllib.parse import urljoin

import pytest
from PIL import Image

from kosynka.players.applications.services import create_application, set_disabled

pytestmark = pytest.mark.databaseless


def test_the_policy_allows_only_this_origin_and_nothing_inline(client):
    response = client.get("/?draw=3&deck=<script>")
    policy = dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert "<script>" not in response.text
    assert not response.cookies


def test_the_pages_files_are_compressed_and_cached_for_good_and_hold_no_dialog(client):
    addresses = set(re.findall(r'(?:src|href)="([^#"][^"]*)"', client.get("/").text))
    assert {"main.js", "session.js", "styles.css"} <= {Path(name).name for name in addresses}
    assert [name for name in addresses if "/dialogs/" in name] == []
    for address in addresses:
        response = client.get(address, headers={"Accept-Encoding": "gzip"})
        assert "immutable" in response["Cache-Control"], address
        # Django pads gzip by a random length, and sends a small file as it is if that is shorter.
        if not address.endswith(".png") and len(client.get(address).content) > 1024:
            assert response["Content-Encoding"] == "gzip", address


def test_a_file_is_not_cached_under_another_releases_name(client):
    assert client.get("/static/v-0123/web/js/main.js")["Cache-Control"] == "no-store"
    assert client.get("/static/v-0123/../../views.py").status_code == 404


def test_the_manifests_icons_are_the_sizes_that_it_says(client):
    (address,) = re.findall(r'rel="manifest" href="([^"]*)"', client.get("/").text)
    icons = json.loads(client.get(address).content)["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        picture = Image.open(io.BytesIO(client.get(urljoin(address, icon["src"])).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_any_origin_may_import_the_library(client):
    response = client.get("/client/v1/index.js")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert response["Content-Type"].startswith("text/javascript")
    again = client.get("/client/v1/index.js", headers={"If-None-Match": response["ETag"]})
    assert again.status_code == 304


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
