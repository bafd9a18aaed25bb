"""A deletion shows at once, and one that is cut off is finished by `kosynka cleanup`."""

from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import OperationalError

from kosynka.players import deletion
from kosynka.players.models import Application, Player
from tests.applications import LocalApplication
from tests.clients import PASSWORD, LocalApi
from tests.stats.results import player_of, win


def stored():
    """The tables that hold anything about players."""
    own = [model for model in apps.get_models() if model.__module__.startswith(("games", "stats"))]
    own += apps.get_app_config("players").get_models()
    return {model._meta.label for model in own if model._base_manager.exists()}


@pytest.fixture
def cut_off(monkeypatch):
    def fail(player):
        raise OperationalError("database is locked")

    monkeypatch.setattr("games.player_data.delete_all_games", fail)
    return monkeypatch.undo


def test_a_player_vanishes_and_frees_their_name_before_anything_is_erased(visitor, cut_off):
    masha = LocalApi().register("Маша")
    win(player_of(masha))
    masha.post("me/delete/", {"password": PASSWORD}).ok(204)
    assert "games.Game" in stored()
    masha.get("me/").problem(401, "unauthenticated")
    visitor.get(f"players/{masha.player['id']}/stats/").problem(404, "not_found")
    assert visitor.get("leaderboards/wins/").ok()["total"] == 0
    LocalApi().register("Маша")
    cut_off()
    call_command("cleanup", stdout=StringIO())
    assert Player.everyone.count() == 1
    assert "games.Game" not in stored()


@pytest.mark.parametrize("is_large", [False, True])
def test_an_application_stops_at_once_and_leaves_nothing(portal, monkeypatch, is_large):
    monkeypatch.setattr(deletion, "ERASING_SECONDS", -1 if is_large else 600)
    anna, boris = portal.acting_as("anna"), portal.browser_of("boris")
    win(player_of(anna))
    boris.play(boris.deal(kind="daily"), "draw")
    portal.put("app/groups/chat/players/anna/").ok(204)
    assert deletion.delete_application(portal.application) != is_large
    assert not Application.objects.exists()
    for client in (portal, anna, boris):
        client.get("leaderboards/wins/").problem(401, "unauthenticated")
    if is_large:
        call_command("cleanup", stdout=StringIO())
    assert stored() == set()


def test_other_worlds_stay_whole(portal, api):
    other = LocalApplication().acting_as("anna")
    portal.acting_as("anna")
    games = [client.deal() for client in (api, other)]
    deletion.delete_application(portal.application)
    assert [client.get("games/current/").ok() for client in (api, other)] == games
