from datetime import date
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from stats.leaderboards import Leaderboard, Metric, Period
from stats.ranking import Position
from tests.stats.results import newcomer, win


def test_a_win_takes_a_few_queries_however_many_came_before(db, clock):
    player, counts = newcomer("regular"), []
    for number in range(5):
        with CaptureQueriesContext(connection) as queries:
            win(player, ms=100_000 - number, daily=clock.now.date())
        tables = ("stats_totals", "stats_standing", "stats_tally")
        counts.append(sum(any(name in query["sql"] for name in tables) for query in queries))
        clock.advance(days=1)
    assert max(counts) <= 7


@pytest.mark.databaseless
def test_stored_keys_keep_their_meaning():
    assert Leaderboard.of("wins").key == 100
    assert Leaderboard.of("moves", 3, "week", date(2027, 1, 1), clean=True).key == 20261228_2312
    days = date.min, date(2026, 12, 24), date.max
    for choice in product(Metric, (1, 3), Period, days, (False, True)):
        board = Leaderboard.of(*choice)
        assert Leaderboard.from_key(board.key) == board


@pytest.mark.databaseless
@pytest.mark.parametrize(
    "text",
    ["", "1_2_3", f"{2**63}_20261224T100000Z_{'0' * 32}", f"1_00010101T000000+05_{'0' * 32}"],
)
def test_an_unreadable_position(text):
    with pytest.raises(ValueError):
        Position.from_text(text)
