"""After any history, the live figures equal a naive recount and equal a rebuild."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from games.models import Game
from games.services.deletion import delete_games
from games.services.ending import set_disqualified
from kosynka.players.applications.services import create_application
from kosynka.players.bans import set_banned
from kosynka.players.deletion import delete_player
from tests.stats.checks import check_against_a_naive_recount, check_against_a_rebuild
from tests.stats.results import external_player, give_up, newcomer, win

# A history takes some of these in order. Between them end days, months, ISO weeks and years:
# the week 2026-W53 runs into 2027, and 2025-W01 begins in 2024.
MIDNIGHTS = [
    datetime(*day, tzinfo=UTC)
    for day in [(2024, 12, 30), (2025, 1, 1), (2026, 12, 28), (2027, 1, 1), (2027, 1, 4)]
]
# Few values, so that players tie, on both sides of every edge between the tally's buckets.
TIMES = [0, 63, 64, 4095, 4096, 4097, 262_143, 262_144, 600_000, 2**33]
MOVES = [63, 64, 65, 128, 4096]


def play(chance, player, today):
    options = chance.choice(
        [
            *[{"daily": day} for day in (None, None, today, today - timedelta(days=1))],
            {"passes": 3},
            {"scoring": "standard", "score": chance.choice([0, 500])},
            *[{"scoring": "vegas", "score": score} for score in (-52, -2, 208)],
            {"scoring": "vegas", "score": 3, "kind": "winnable"},
            {"scoring": "vegas", "score": 3, "is_practice": True},
        ]
    )
    chance.choice([win, win, win, give_up])(
        player,
        **options,
        draw=chance.choice([1, 1, 3]),
        ms=chance.choice(TIMES),
        moves=chance.choice(MOVES),
        undos=chance.choice([0, 0, 2]),
        hints=chance.choice([0, 0, 1]),
        pauses=chance.choice([0, 0, 0, 99]),
        forfeit=chance.choice(["", "", "", "", "solver", "known_deal"]),
        disqualified=chance.random() < 0.05,
    )


@pytest.mark.parametrize("seed", range(6))
def test_live_figures_equal_a_naive_recount_and_a_rebuild(db, clock, seed):
    chance = random.Random(seed)
    club = create_application("Club")[0]
    players = [newcomer(f"first{number}") for number in range(3)]
    players += [external_player(club, f"member{number}") for number in range(2)]
    tick = timedelta(microseconds=1)
    for midnight in sorted(chance.sample(MIDNIGHTS, 2)):
        for step in range(-13, 13):
            clock.now = midnight + step * tick
            player, event = chance.choice(players), chance.random()
            games = list(Game.objects.order_by("ended_at"))
            if event < 0.68 or not games:
                play(chance, player, clock.now.date())
            elif event < 0.75:
                game = chance.choice(games)
                delete_games(game.player, [game.id])
            elif event < 0.86:
                game = chance.choice(games[:4] + games[-4:])
                set_disqualified(game, not game.disqualified)
            elif event < 0.96:
                set_banned(player, True) or set_banned(player, False)
            else:
                delete_player(player)
                players[players.index(player)] = newcomer(f"later{clock.now.timestamp()}")
    check_against_a_naive_recount()
    check_against_a_rebuild()
    for player in players:
        set_banned(player, False)
    check_against_a_naive_recount()
