import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from kosynka.ops.sqlite.queue import WriteQueue
from tests.deployment.programs import wait_until
from tests.servers import ROOT

pytestmark = pytest.mark.databaseless

WRITER = """
import pathlib, sys
from kosynka.ops.sqlite.queue import WriteQueue
queue = WriteQueue(pathlib.Path(sys.argv[1]))
for order in sys.stdin:
    print(queue.release() if order == "release\\n" else queue.acquire(float(order)), flush=True)
"""


@pytest.fixture
def queue(tmp_path):
    return WriteQueue(tmp_path / "db")


@contextmanager
def other_process(folder):
    command = [sys.executable, "-c", WRITER, folder / "db"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:

        def tell(order):
            print(order, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield tell
        process.kill()


def test_threads_write_in_the_order_in_which_they_came(queue):
    def write(number):
        assert queue.acquire(60)
        written.append(number)
        queue.release()

    written = []
    assert queue.acquire(0)
    with ThreadPoolExecutor(8) as pool:
        for number in range(8):
            pool.submit(write, number)
            wait_until(lambda number=number: len(queue._turns) == number + 2)
        assert not queue.acquire(0.01)
        queue.release()
        write(8)
    assert written == [*range(9)]


def test_writers_that_give_up_never_let_two_in_or_block_the_queue(queue):
    def write(number):
        if not queue.acquire(number % 4 / 1000):
            return None
        writing.append(number)
        time.sleep(0.001)
        together = len(writing)
        writing.remove(number)
        queue.release()
        return together

    writing = []
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write, range(400))) == {None, 1}
    assert queue.acquire(0)


def test_a_writer_that_gave_up_leaves_no_lock_behind(queue, tmp_path):
    with other_process(tmp_path) as tell:
        assert tell(60) == "True"
        assert not queue.acquire(0.05)
        assert not queue.acquire(0.05)
        tell("release")
        assert tell(60) == "True"
    assert queue.acquire(60)  # the other was killed while it had the lock


def test_a_process_cannot_write_twice_while_another_waits(queue, tmp_path):
    turnstile = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+'), 6, 1, 1)"
    probe = [sys.executable, "-c", turnstile, tmp_path / "db.queue"]
    with other_process(tmp_path) as tell, ThreadPoolExecutor() as pool:
        assert queue.acquire(0)
        waiting = pool.submit(tell, 60)
        wait_until(lambda: subprocess.run(probe, capture_output=True).returncode)
        queue.release()
        assert not queue.acquire(0.05)
        assert waiting.result() == "True"
