import os
import pty
import signal
import sys

import psutil
import pytest

from tests.clients import RemoteApi
from tests.deployment.programs import wait_until
from tests.servers import Server, running_server

pytestmark = pytest.mark.databaseless

IN_A_TERMINAL = """
import os, signal, sys
os.set_inheritable(os.open(sys.argv[1], os.O_RDWR), True)  # the first one opened becomes ours
signal.signal(signal.SIGHUP, getattr(signal, sys.argv[2]))
os.execv(sys.argv[3], sys.argv[3:])
"""


@pytest.mark.skipif(not psutil.LINUX, reason="other systems give a terminal only when asked")
@pytest.mark.parametrize("hang_up", ["SIG_DFL", "SIG_IGN"], ids=["plain", "nohup"])
def test_closing_the_terminal_stops_the_server_unless_under_nohup(hang_up):
    window, terminal = pty.openpty()

    class InATerminal(Server):
        def command(self):
            wrapper = [sys.executable, "-c", IN_A_TERMINAL, os.ttyname(terminal), hang_up]
            return [*wrapper, *super().command()]

    with running_server("--workers=1", kind=InATerminal) as server:
        workers = psutil.Process(server.process.pid).children()
        os.close(terminal)
        os.close(window)
        os.killpg(server.process.pid, signal.SIGHUP)  # as a shell does for its jobs
        if hang_up == "SIG_DFL":
            assert server.process.wait(60) == 0
            wait_until(lambda: not workers[0].is_running())
        else:
            RemoteApi(server.url).sign_in().deal()
            assert psutil.Process(server.process.pid).children() == workers
