import errno
import mmap

import psutil

from games.solver import table
from games.solver.solving import Pruning, Verdict, solve
from tests.data import position, rows


def search_long(nodes=1_000_000):
    return solve(*position(rows("lost")[0]), nodes, pruning=Pruning(0))


def test_a_full_table_ends_in_unknown_whatever_the_budget(monkeypatch):
    monkeypatch.setattr(table, "MOST_POSITIONS", 50)
    outcomes = [solve(*position(row), 10**12) for row in rows("solved")[:20]]
    assert {outcome.verdict for outcome in outcomes} == {Verdict.UNKNOWN}


def test_memory_goes_back_to_the_system():
    assert search_long().nodes > 200_000
    before = psutil.Process().memory_info().rss
    for _ in range(4):
        search_long()
    assert psutil.Process().memory_info().rss - before < 4 << 20


def test_with_no_memory_to_spare_a_small_search_wins_and_a_large_one_is_unknown(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(mmap, "mmap", refuse)
    assert solve(*position(rows("solved")[0]), 10**12).verdict is Verdict.WINNABLE
    assert search_long(10**12).verdict is Verdict.UNKNOWN
