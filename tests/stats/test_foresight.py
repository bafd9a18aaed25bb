"""Each game's evidence, chosen here, adds up to a player's odds of foresight."""

import pytest

from games.models import Game
from games.services.deletion import delete_games
from kosynka.players.models import Player
from stats import recount
from tests.stats.checks import rebuild
from tests.stats.results import MERGED, give_up, judge, newcomer, win


def foresight(player):
    return Player.objects.values_list("judged_games", "foresight_odds").get(id=player.id)


@pytest.fixture
def games(db, clock):
    player, games = newcomer("masha"), []
    for _ in range(3):
        clock.advance(hours=1)
        games.append(give_up(player))
    return games


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
def test_games_count_in_the_order_of_dealing_whenever_they_are_judged(games, order):
    for at in order:
        judge(games[at], evidence=[0.5, 12, 0.1][at])
    judge(win(games[0].player, **MERGED), evidence=1000)
    assert foresight(games[0].player) == (3, pytest.approx((0.5 / 2 + 1 / 6) * 12))
    assert rebuild().count(" 0 corrected") == 3


def test_a_rebuild_repairs_the_odds(games):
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
