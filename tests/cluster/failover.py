"""40 players go on playing through nginx while parts of the cluster fail."""

import pytest

from tests.cluster.events import EVENTS
from tests.cluster.machines import running_cluster
from tests.cluster.players import Players
from tests.faults.crowd import check_games_verify, check_nothing_to_rebuild, check_unavailable

MOST_SECONDS = 15


@pytest.fixture(scope="module")
def cluster():
    with running_cluster() as running:
        yield running


@pytest.mark.parametrize("event", EVENTS)
def test_no_move_is_lost_and_every_request_is_answered_in_time(cluster, event):
    with Players(cluster.urls).playing() as players:
        EVENTS[event](cluster, players)
    assert players.slowest < MOST_SECONDS
    for failure in players.failures:
        check_unavailable(failure)
    if event == "frozen copy":
        assert players.longest_gap("ended_at") < MOST_SECONDS


def test_the_games_and_the_statistics_are_right_afterwards(cluster):
    check_games_verify(cluster.machines[0].copy)
    check_nothing_to_rebuild(cluster.machines[0].copy)
