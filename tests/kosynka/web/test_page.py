"""The page as it is served. No browser is needed."""

import re

import pytest
from django.contrib.staticfiles import finders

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


def test_the_page_is_only_read(client):
    assert client.post("/").status_code == 405
