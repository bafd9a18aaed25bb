"""What can happen to the cluster. Each function returns when the cluster is whole again."""

import os
import signal
import threading
from contextlib import contextmanager, suppress

import psycopg

from tests.clients import RemoteApi
from tests.cluster.machines import for_each
from tests.deployment.programs import wait_until

DAY_COUNTS = "stats_daycount"  # every game that ends in a world updates the same rows here
SESSIONS = f"""
    SELECT state, granted FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE application_name = %s AND relation = '{DAY_COUNTS}'::regclass
        AND mode = 'RowExclusiveLock'"""


def kill_the_primary(cluster, players):
    primary = cluster.wait_until_whole()
    for_each(primary.database_processes(), "kill")
    players.wait_for_moves()
    primary.start("patroni")
    assert cluster.wait_until_whole() is not primary


def freeze_the_primary(cluster, players):
    """Its kernel still acknowledges packets, so no timeout of TCP's notices."""
    primary = cluster.wait_until_whole()
    for_each(primary.database_processes()[:2], "suspend")  # first, so that they start no others
    frozen = primary.database_processes()
    for_each(frozen, "suspend")
    players.wait_for_moves()
    for_each(frozen, "resume")
    assert cluster.wait_until_whole() is not primary


def switch_over(cluster, players):
    primary = cluster.wait_until_whole()
    (standby,) = cluster.with_role("sync")
    cluster.patronictl("switchover", "--force", "--candidate", standby.address)
    players.wait_for_moves()
    assert cluster.wait_until_whole() is not primary


def freeze_a_copy(cluster, players):
    copy = cluster.machines[0].copy
    with frozen_while_ending_a_game(copy, copy.env["DATABASE_URL"]):
        ended = sum(len(player.ended_at) for player in players.all)
        wait_until(lambda: sum(len(player.ended_at) for player in players.all) > ended + 10)
        players.wait_for_moves()


@contextmanager
def frozen_while_ending_a_game(copy, url):
    """Stop a copy while its transaction holds the day's counts. It needs a PGAPPNAME."""
    api = RemoteApi(copy.url).sign_in()
    game = api.play(api.deal(), "draw")
    name = [copy.env["PGAPPNAME"]]

    def abandon():
        with suppress(OSError):
            api.act(game, "abandon")

    ending = threading.Thread(target=abandon)
    with psycopg.connect(url, autocommit=True) as watcher, psycopg.connect(url) as blocker:

        def has_session(*state):
            return state in watcher.execute(SESSIONS, name).fetchall()

        blocker.execute(f"LOCK TABLE {DAY_COUNTS} IN EXCLUSIVE MODE")
        ending.start()
        wait_until(lambda: has_session("active", False))
        os.killpg(copy.process.pid, signal.SIGSTOP)
        try:
            blocker.rollback()
            wait_until(lambda: has_session("idle in transaction", True))
            yield
        finally:
            os.killpg(copy.process.pid, signal.SIGCONT)
            ending.join()


EVENTS = {
    "killed primary": kill_the_primary,
    "frozen primary": freeze_the_primary,
    "switchover": switch_over,
    "frozen copy": freeze_a_copy,
}
