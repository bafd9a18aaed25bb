"""PostgreSQL goes away under load, and comes back."""

import pytest

from tests.clients import PASSWORD, RemoteApi
from tests.deployment.programs import own_cluster, wait_until
from tests.faults.crowd import Crowd, check_games_verify, check_unavailable
from tests.servers import running_server

pytestmark = pytest.mark.databaseless


@pytest.fixture(scope="module")
def cluster():
    with own_cluster() as running:
        yield running


@pytest.fixture(scope="module")
def server(cluster):
    with running_server(DATABASE_URL=cluster.url, KOSYNKA_RATE_LIMITS="on") as running:
        yield running


@pytest.mark.parametrize("mode", ["fast", "immediate"], ids=["restart", "crash"])
def test_the_service_says_503_and_recovers_by_itself(cluster, server, mode):
    crowd, visitor = Crowd(server.url), RemoteApi(server.url)
    with crowd.playing():
        crowd.wait_for_moves(10)
        cluster.stop(mode)
        try:
            wait_until(lambda: all(len(one.refusals) > 1 for one in crowd.players))
            check_unavailable(visitor.get("/readyz"))
            check_unavailable(visitor.post("auth/guest/"))
            check_unavailable(visitor.post("auth/login/", {"username": "ab", "password": PASSWORD}))
            check_unavailable(visitor.get("leaderboards/wins/"))
            visitor.get("/healthz").ok()
        finally:
            cluster.start()
        crowd.wait_for_moves(10)

    for reply in crowd.refusals:
        check_unavailable(reply)
    assert not any(one.broken_connections for one in crowd.players)
    for _ in range(40):  # enough to meet the threads that sat idle on a dead connection
        visitor.get("/readyz").ok()
    crowd.check_nothing_is_lost()
    check_games_verify(server)
