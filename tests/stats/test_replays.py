"""Watching any player's ranked win."""

import pytest

from games.models import Game
from games.rules import parse_deck
from tests.applications import LocalApplication
from tests.clients import LocalApi
from tests.data import rows

ROW = next(row for row in rows("solved") if row["draw"] == 1)


@pytest.fixture(autouse=True)
def _known_deck(monkeypatch, clock):
    for module in ("dealing", "decks"):
        monkeypatch.setattr(f"games.services.{module}.shuffle", lambda: parse_deck(ROW["deck"]))


def win(api, **terms):
    return api.play(api.deal(**terms), ROW["solution"])


def watch(viewer, player, game, by="id"):
    return viewer.get(f"players/{player.player[by]}/games/{game['id']}/replay/")


@pytest.mark.parametrize("by", ["id", "username"])
def test_anyone_can_watch_a_ranked_win(api, visitor, clock, by):
    game = api.play(api.deal(), "draw")
    api.act(game, "undo").ok()
    clock.advance(minutes=2)
    api.play(game, ROW["solution"])
    own = api.get(f"games/{game['id']}/replay/").ok()
    figures = {"draw": 1, "undos": 1, "hints": 0, "elapsed_ms": 120_000}
    assert watch(visitor, api, game, by).ok() == own | figures


def test_no_other_game_is_shown(api, visitor):
    disqualified, others = win(api), win(LocalApi().sign_in())
    Game.objects.filter(id=disqualified["id"]).update(disqualified=True)
    lost = api.act(api.play(api.deal(), "draw"), "abandon").ok()
    for game in (disqualified, others, lost, win(api, ranked=False), api.deal()):
        watch(visitor, api, game).problem(404, "not_found")


def test_a_win_is_seen_only_from_its_world(visitor):
    portal = LocalApplication()
    player = portal.acting_as("1")
    game = win(player)
    watch(portal, player, game).ok()
    for stranger in (visitor, LocalApplication()):
        watch(stranger, player, game).problem(404, "not_found")


def test_a_daily_win_waits_for_the_end_of_its_day(api, visitor, clock):
    game = win(api, kind="daily")
    assert "game" not in watch(visitor, api, game).problem(409, "daily_in_progress")
    clock.advance(days=1)
    watch(visitor, api, game).ok()


def test_a_challenges_game_waits_for_its_close(api, visitor, clock):
    game = win(api)
    api.post("contests/", {"game": game["id"]}).ok(201)
    watch(visitor, api, game).problem(409, "contest_in_progress")
    clock.advance(days=8)
    watch(visitor, api, game).ok()
