"""Each game's evidence, chosen here, adds up to a player's odds of foresight."""

from itertools import permutations

import pytest

from games.models import Game
from games.rules import ALL_CARDS
from games.services.deletion import delete_games
from kosynka.players.models import Player
from stats import recount
from stats.recount import looks_wrong
from tests.applications import LocalApplication
from tests.stats.checks import rebuild
from tests.stats.results import MERGED, give_up, judge, newcomer, player_of, win


def foresight(player):
    return Player.objects.values_list("judged_games", "foresight_odds").get(id=player.id)


@pytest.fixture
def games(db, clock):
    player, games = newcomer("masha"), []
    for _ in range(3):
        clock.advance(hours=1)
        games.append(give_up(player, awaits_judging=True))
    return games


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_odds_only_grow_and_end_the_same_in_whatever_order_games_are_judged(games, order):
    player, odds = games[0].player, []
    for at in order:
        judge(games[at], evidence=[6, 0.01, 12][at])
        odds.append(foresight(player)[1])
        assert foresight(player)[0] == len(odds)
        assert not looks_wrong(Player.objects.get())
    judge(win(player, **MERGED), evidence=1000)
    assert odds == sorted(odds)
    assert foresight(player) == (3, 3)


def test_a_game_left_in_play_does_not_hide_the_later_ones(games):
    judge(games[1], evidence=60), judge(games[2], evidence=12)
    assert foresight(games[0].player) == (2, pytest.approx((60 / 6 + 1 / 12) * 12))
    Game.objects.filter(id=games[0].id).update(status="active", ended_at=None)
    delete_games(games[0].player, [games[0].id])
    assert foresight(games[0].player) == (2, pytest.approx((60 / 2 + 1 / 6) * 12))


def test_a_rebuild_repairs_the_odds(games):
    Game.objects.update(awaits_judging=False)
    judge(games[0], evidence=8)
    idle = newcomer("idle")
    Player.objects.update(judged_games=5, foresight_odds=99)
    assert "Players: 2 checked, 2 corrected" in rebuild()
    assert [foresight(games[0].player), foresight(idle)] == [(1, 4), (0, 0)]


@pytest.mark.parametrize("short_history", [0, 30])
def test_a_deleted_game_takes_its_evidence_away_even_if_it_was_in_play(
    games, monkeypatch, django_capture_on_commit_callbacks, short_history
):
    monkeypatch.setattr(recount, "SHORT_HISTORY", short_history)
    judge(games[0], evidence=8), judge(games[1], evidence=100)
    Game.objects.filter(id=games[1].id).update(status="active", ended_at=None)
    with django_capture_on_commit_callbacks(execute=True):
        delete_games(games[1].player, [games[1].id])
    assert foresight(games[0].player) == (1, 4)


@pytest.fixture
def left_yesterday(db, clock, monkeypatch):
    """An application, and its player whose daily game of yesterday has yet to be judged."""
    monkeypatch.setattr("games.services.judging._measure", lambda _game: (None, 8.0))
    monkeypatch.setattr("games.services.decks.winnable_deck", lambda *_: ALL_CARDS)
    portal = LocalApplication()
    member = portal.acting_as("1")
    member.play(member.deal(kind="daily"), "draw")
    clock.advance(days=1)
    return portal, member


@pytest.mark.parametrize("route", ["players/{id}/stats/", "app/players/1/export/"])
def test_the_key_is_shown_a_daily_game_that_was_left_yesterday(left_yesterday, route):
    portal, member = left_yesterday
    shown = portal.get(route.format(**member.player)).ok()["player"]
    assert shown["foresight"] == {"games": 1, "odds": 4}


def test_a_player_is_not_shown_their_own_foresight(api):
    judge(give_up(player_of(api)), evidence=8)
    assert foresight(player_of(api)) == (1, 4)
    for route in ("me/", "me/stats/", "me/export/"):
        reply = api.get(route)
        assert reply.ok()
        assert "foresight" not in reply.text
