import re

import pytest
from django.contrib import admin
from django.contrib.sessions.models import Session
from django.urls import clear_url_caches, path
from django.utils.html import strip_tags

from tests.operators import BOARDS, GAMES, Operator, page_of
from tests.stats.results import win

urlpatterns = []


def menu_of(operator):
    return [entry.title for entry in operator.open("/admin/").context["menu"]]


@pytest.fixture
def another_app(settings):
    """A model registered as Django's tutorial does it, by an app that the panel never heard of."""
    admin.site.register(Session)
    urlpatterns[:] = [path("admin/", admin.site.urls)]
    settings.ROOT_URLCONF = __name__
    yield
    admin.site.unregister(Session)
    clear_url_caches()


def test_a_new_admin_app_joins_the_menu(root, another_app):
    menu = menu_of(root)
    assert menu[:3] == ["Dashboard", "Players", "Games"]
    assert menu.index("Leaderboards") < menu.index("Sessions") < menu.index("Log entries")
    root.open("/admin/sessions/session/")


def test_the_menu_holds_what_the_operator_may_open(db):
    assert menu_of(Operator("vera", "view_standing")) == ["Dashboard", "Leaderboards"]
    assert "no permissions yet" in Operator("new").open("/admin/").text


def test_breadcrumbs_name_each_level_once(root, clock):
    game = win(root.player)
    trails = {GAMES: "Home › Games", page_of(root.player, "password"): "Home › Players › root"}
    for view in ("change", "history"):
        trails[page_of(game, view)] = "Home › Games › root, 2026-12-24 10:00"
    for address, trail in trails.items():
        (html,) = re.findall(r'class="breadcrumbs">(.*?)</div>', root.open(address).text, re.S)
        assert strip_tags(html).replace("&rsaquo;", "›").split() == trail.split()


def test_an_address_without_its_last_slash(root):
    player = page_of(root.player)
    for address in (GAMES, BOARDS, player):
        assert root.get(address[:-1], {"q": "a"}).url == f"{address}?q=a"
    assert root.post(player[:-1]).status_code == 308
    for address in ("/admin/nowhere", "/admin/nowhere/", "/admin/no%0Awhere"):
        assert root.get(address).status_code == 404
