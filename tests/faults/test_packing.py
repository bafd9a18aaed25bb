"""`kill -9` of `kosynka cleanup` while it packs logs, on the suite's kind of database."""

import signal

from tests.clients import RemoteApi
from tests.faults.crowd import check_games_verify
from tests.servers import running_server

# Two days later, with a transaction for each game. It dies just after its second such statement.
CLEANUP = """
import os, signal
from datetime import timedelta
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from games.services import packing

def die(execute, sql, *rest, seen=[]):
    result = execute(sql, *rest)
    seen += [sql] * sql.startswith({statement!r})
    if len(seen) == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return result

later = timezone.now() + timedelta(days=2)
timezone.now, packing._ENTRIES_AT_ONCE = lambda: later, 1
with connection.execute_wrapper(die):
    call_command("cleanup")
"""


def test_every_log_reads_whole():
    def clean_up(statement):
        return server.run("shell", "--no-imports", "-c", CLEANUP.format(statement=statement))

    def logs():
        return [api.get(f"games/{game['id']}/log/").ok()["results"] for game in games]

    with running_server() as server:
        api = RemoteApi(server.url).sign_in()
        games = [api.play(api.deal(), "draw " * 9) for _ in range(4)]
        api.act(games[-1], "abandon").ok()
        before = logs()
        assert list(map(len, before)) == [9] * 4
        for statement in ('INSERT INTO "games_packedlog"', 'DELETE FROM "games_move"'):
            killed = clean_up(statement)
            assert killed.returncode == -signal.SIGKILL, killed.stderr
            assert logs() == before
        assert "Finished packing logs: 2" in clean_up("never").stdout
        assert logs() == before
        check_games_verify(server)
