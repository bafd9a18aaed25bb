from unittest.mock import Mock

import pytest
from django.contrib.auth import base_user
from django.db import OperationalError, connection

from games.admin import games
from kosynka.http.problems import Code, Problem
from kosynka.panel.actions import ActionAdmin
from kosynka.players import bans, passwords
from kosynka.players.admin import applications, players
from tests.clients import PASSWORD
from tests.operators import APPLICATIONS, GAMES, PLAYERS, external, page_of
from tests.stats.results import newcomer, win


def test_no_long_work_runs_inside_a_transaction(root, monkeypatch):
    game, depths = win(external("Иван")), []
    application, outside = game.player.application, len(connection.atomic_blocks)

    def note_depth(*arguments, **named):
        depths.append(len(connection.atomic_blocks))
        return "done"

    for module, name in (
        *((games, "delete_game"), (players, "delete_player")),
        (applications, "delete_application"),
        *((passwords, "hash_password"), (base_user, "make_password")),
    ):
        monkeypatch.setattr(module, name, note_depth)
    root.post(f"{PLAYERS}add/", {"username": "vera", "password1": PASSWORD, "password2": PASSWORD})
    for path, row in ((GAMES, game), (PLAYERS, game.player), (APPLICATIONS, application)):
        root.post(page_of(row, "delete"), {"post": "yes"})
        root.act(path, "delete_selected", row, post="yes")
    assert depths == [outside] * 7


def test_a_ruling_that_cannot_be_recorded_is_not_made(root, monkeypatch):
    player = newcomer("masha")
    monkeypatch.setattr(ActionAdmin, "record", Mock(side_effect=OperationalError("locked")))
    assert root.act(PLAYERS, "ban", player).status_code == 503
    player.refresh_from_db()
    assert not player.is_banned


def test_a_failure_is_not_passed_off_as_no_change(root, monkeypatch):
    def refuse(*arguments, **named):
        raise Problem(Code.UNAVAILABLE, "Busy.")

    monkeypatch.setattr(bans, "set_banned", refuse)
    assert root.act(PLAYERS, "ban", newcomer("masha")).status_code == 503


@pytest.mark.parametrize("times", [1, 2])
def test_a_deletion_leads_back_to_the_filtered_list(root, times):
    address = page_of(newcomer("masha"), "delete") + "?_changelist_filters=q%3Dm"
    answers = [root.post(address, {"post": "yes"}).url for _ in range(times)]
    assert answers[-1] == f"{PLAYERS}?q=m"
