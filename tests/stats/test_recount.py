"""A long history is put right after the commit, in short transactions that can be resumed."""

from datetime import timedelta
from io import StringIO
from random import Random
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import OperationalError

from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from stats import recount, standings
from stats.api.statistics import statistics_json
from stats.models import Recount, Standing
from tests.operators import GAMES, Operator
from tests.stats import naive
from tests.stats.checks import check_against_a_naive_recount
from tests.stats.results import give_up, newcomer, win
from tests.stats.test_leaderboards import board, lines


@pytest.fixture
def games(db, clock, monkeypatch):
    """One player's wins over three months, and a rival's on the same days."""
    monkeypatch.setattr(recount, "SHORT_HISTORY", 2)
    monkeypatch.setattr(recount, "_GAMES_AT_ONCE", 2)
    monkeypatch.setattr(standings, "ROWS_AT_ONCE", 20)
    veteran, rival, won = newcomer("veteran"), newcomer("rival"), []
    for number in range(5):
        clock.advance(days=20)
        won.append(win(veteran, moves=100 + number))
        win(rival, moves=150)
    clock.advance(seconds=1)
    return won


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_rulings_bans_and_deletions_in_a_long_history(games, committed, monkeypatch):
    sizes, set_results = [], standings.set_results
    monkeypatch.setattr(
        standings, "set_results", lambda *given: sizes.append(len(given[1])) or set_results(*given)
    )
    for change in (
        lambda: set_disqualified(games[0], True),
        lambda: set_banned(games[0].player, True),
        lambda: set_banned(games[0].player, False),
        lambda: delete_game(games[1]),
    ):
        with committed():
            change()
        check_against_a_naive_recount()
    assert max(sizes) == 20
    assert not Recount.objects.exists()


def test_a_ban_hides_the_player_at_once_and_cleanup_finishes_it(games, visitor):
    set_banned(games[0].player, True)  # the process dies before the recount
    assert Standing.objects.filter(player=games[0].player).exists()
    for query in ("moves/", f"moves/?period=day&date={games[0].ended_at.date()}"):
        answer = board(visitor, query)
        assert (lines(answer), answer["total"]) == ([(1, "rival", 150)], 1)
    call_command("cleanup", stdout=StringIO())
    check_against_a_naive_recount()
    assert not Recount.objects.exists()


@pytest.mark.parametrize("meanwhile", ["plays", "is banned"])
def test_what_happens_between_its_transactions_is_not_lost(games, clock, monkeypatch, meanwhile):
    player, short_transaction = games[0].player, recount.short_transaction
    set_banned(player, True)
    recount.recount(player.id)
    set_banned(player, False)
    turns = iter(range(100))

    def interrupted():
        turn = next(turns)
        clock.advance(seconds=1)
        if meanwhile == "plays":
            (win if turn % 3 else give_up)(player, moves=99 - turn)
        elif turn == 1:
            set_banned(player, True)
            recount.recount(player.id)
        return short_transaction()

    monkeypatch.setattr(recount, "short_transaction", interrupted)
    recount.recount(player.id)
    assert next(turns) > 2
    check_against_a_naive_recount()


def end_late(monkeypatch, end, player, at, **figures):
    with monkeypatch.context() as patched:
        patched.setattr("games.services.ending._latest_ending", lambda player: None)
        patched.setattr("django.utils.timezone.now", lambda: at)
        end(player, **figures)


@pytest.mark.parametrize("seed", range(3))
def test_a_late_game_takes_its_place_in_the_streaks_with_no_recount(db, clock, monkeypatch, seed):
    monkeypatch.setattr(recount, "RunningCount", None)
    random, player, endings = Random(seed), newcomer("veteran"), []
    for _ in range(14):
        clock.advance(seconds=2)
        end = random.choice([win] * 5 + [give_up])
        endings.append(end(player, draw=random.choice([1, 1, 3]), forfeit="solver").ended_at)
    for at in random.sample(endings, 8):
        end, at = random.choice([give_up] * 5 + [win]), at + timedelta(seconds=random.randint(0, 1))
        end_late(monkeypatch, end, player, at, draw=random.choice([1, 3]), forfeit="solver")
        figures = statistics_json(player)
        assert figures == figures | naive.statistics(naive.ended_games(), player)


def test_a_late_game_restarts_a_recount_that_has_passed_its_place(games, committed, monkeypatch):
    player, short_transaction = games[0].player, recount.short_transaction

    def interrupted():
        monkeypatch.setattr(recount, "short_transaction", short_transaction)
        end_late(monkeypatch, give_up, player, games[2].ended_at + timedelta(hours=1))
        return short_transaction()

    monkeypatch.setattr(recount, "short_transaction", interrupted)
    with committed():
        recount.recount(player.id)
    assert {(row.current_streak, row.best_streak) for row in player.totals.all()} == {(2, 3)}
    check_against_a_naive_recount()


def test_a_recount_that_fails_does_not_fail_the_ruling(games, committed, monkeypatch, caplog):
    with monkeypatch.context() as broken, committed():
        broken.setattr(standings, "set_results", Mock(side_effect=OperationalError("locked")))
        assert set_disqualified(games[0], True)
    assert "`kosynka cleanup` will finish it" in caplog.text
    call_command("cleanup", stdout=StringIO())
    check_against_a_naive_recount()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["disqualify", "delete_selected"])
def test_an_operator_who_rules_on_many_games_waits_for_one_recount(games, monkeypatch, action):
    monkeypatch.setattr(recount, "recount", counted := Mock(wraps=recount.recount))
    chosen = {"action": action, "_selected_action": [game.id for game in games[:3]], "post": "yes"}
    assert Operator("root", is_superuser=True).post(GAMES, chosen).status_code == 302
    counted.assert_called_once_with(games[0].player_id)
    check_against_a_naive_recount()
