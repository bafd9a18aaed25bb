"""The system's Firefox, driven through its own WebDriver protocol.

Playwright needs a patched Firefox, or else commands that Debian's is too old to have.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.browsers import PATIENCE_MS
from tests.needs import missing
from tests.postgres import free_port

START_SECONDS = 120


class Firefox:
    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self._receive()  # a greeting
        self.send("NewSession", timeouts={"implicit": PATIENCE_MS})

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._receive()
        assert not error, error["message"]
        return result.get("value")

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def find(self, selector):
        """Waits for it."""
        return self.send("FindElement", using="css selector", value=selector)

    def drag(self, *selectors):
        """With the mouse. A single selector makes it a click."""
        press, *moves = [
            {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
            for selector in selectors
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [press, down, *moves, up]}
        self.send("PerformActions", actions=[mouse])

    click = drag


def _connect(port, process):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), START_SECONDS)
        time.sleep(0.1)
    raise RuntimeError("Firefox did not start")


@contextmanager
def running_firefox(profile, preferences):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        missing("Firefox is not installed")
    port = free_port()
    pairs = (preferences | {"marionette.port": port}).items()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in pairs)
    )
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            with _connect(port, process) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
