from datetime import date
from itertools import product
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from stats.leaderboards import Leaderboard, Period, id_of, store, with_id
from stats.metrics import Metric
from stats.ranking import SortKey
from tests.stats.results import newcomer, win


def test_a_win_takes_a_few_queries_however_many_came_before(db, clock):
    player, counts = newcomer("regular"), []
    for number in range(5):
        with CaptureQueriesContext(connection) as queries:
            win(player, ms=100_000 - number, daily=clock.now.date())
        tables = ("stats_totals", "stats_standing", "stats_tally", "stats_leaderboard")
        counts.append(sum(any(name in query["sql"] for name in tables) for query in queries))
        clock.advance(days=1)
    assert max(counts) <= 10


def test_a_leaderboard_is_stored_once_and_read_back(db):
    days = date(1999, 1, 1), date.max
    for world in (None, uuid4()):
        choices = product(Metric, (1, 3), Period, days, (False, True), (None, 2), [world])
        wanted = {Leaderboard.of(*choice) for choice in choices}
        ids = store(wanted)
        assert store(wanted) == ids
        assert len(set(ids.values())) == len(wanted)
        for leaderboard in sorted(wanted, key=str)[::17]:
            assert with_id(id_of(leaderboard)) == leaderboard


def test_an_unknown_metric_is_not_ranked_as_another():
    with pytest.raises(ValueError, match="streak"):
        Leaderboard.of("streak")


@pytest.mark.databaseless
@pytest.mark.parametrize(
    "text",
    ["", "1_2_3", f"{2**63}_20261224T100000Z_{'0' * 32}", f"1_00010101T000000+05_{'0' * 32}"],
)
def test_an_unreadable_position(text):
    with pytest.raises(ValueError):
        SortKey.from_text(text)
