"""No request waits for the compiler: `load` prepares every function for every kind of board."""

import subprocess
import sys

import numba

from games.rules import DRAWS, Rules, deal
from games.solver import jit, loading
from games.solver.analysis import analyse
from games.solver.choosing import choose
from games.solver.difficulty import grade
from games.solver.luck import judge
from games.solver.review import review
from tests.data import shuffled
from tests.games.rules.hints.following import follow
from tests.games.solver.exhaustive import late_board
from tests.games.solver.lines import RULES, spoilt_games
from tests.servers import ROOT


def print_what_requests_add():
    loading.load(lambda: None)
    late = []
    jit._machine_code = lambda function, _: late.append(function.__name__)
    for rules in map(Rules, DRAWS):
        grade(deal(shuffled(0)), rules)
        judge(shuffled(0), rules, [])
        line = [board for board, _ in follow(deal(shuffled(0)), rules, choose)]
        for length in (1, len(line) // 2, len(line)):
            analyse(line[: length or 1], rules, 100_000)
        for board in map(late_board, range(4)):
            analyse([board], rules)
            next(follow(board, rules, choose))
    for rules in RULES:
        review(*spoilt_games(rules)[0], rules, 100_000)
    print(late)


def test_after_loading_nothing_is_compiled_or_read_from_the_cache():
    # In a new process, since other tests have called these functions in this one.
    program = f"from {__name__} import print_what_requests_add as run; run()"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr


def test_compiling_is_announced_once_and_loading_is_not(monkeypatch):
    told = []
    loading.load(lambda: None)
    loading.load(lambda: told.append("loaded"))
    monkeypatch.setattr(loading, "solve", lambda *_: numba.njit(lambda: len(range(2)))())
    loading.load(lambda: told.append("compiling"))
    assert told == ["compiling"]
