"""No request waits for the compiler: `load` prepares every function for every kind of board."""

import os
import subprocess
import sys

import numba
from numba.core.dispatcher import Dispatcher

from games.rules import DRAWS, Rules, deal
from games.solver import jit, loading
from games.solver.analysis import analyse
from games.solver.difficulty import grade
from games.solver.hints.monte_carlo import choose
from tests.data import shuffled
from tests.games.rules.hints.following import follow
from tests.games.solver.exhaustive import late_board
from tests.servers import ROOT


def ready_functions():
    """Each compiled function with the argument types that it has machine code for."""
    modules = [module for name, module in sys.modules.items() if name.startswith("games.solver.")]
    return {
        f"{function.__name__}{signature}"
        for module in modules
        for function in vars(module).values()
        if isinstance(function, Dispatcher)
        for signature in function.signatures
    }


def print_what_requests_add():
    loading.load(lambda: None)
    loaded = ready_functions()
    for rules in map(Rules, DRAWS):
        for seed in range(3):
            grade(deal(shuffled(seed)), rules)
            line = [board for board, _ in follow(deal(shuffled(seed)), rules, choose)]
            for length in (1, len(line) // 2, len(line)):
                analyse(line[: length or 1], rules, 100_000)
        for board in map(late_board, range(10)):
            analyse([board], rules)
            next(follow(board, rules, choose))
    print(bool(loaded), sorted(ready_functions() - loaded))


def test_after_loading_nothing_is_compiled_or_read_from_the_cache():
    # In a new process, since other tests have called these functions in this one.
    program = f"from {__name__} import print_what_requests_add as run; run()"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "True []\n", done.stderr


def test_compiling_is_announced_once_and_loading_is_not(monkeypatch):
    told = []
    loading.load(lambda: None)
    loading.load(lambda: told.append("loaded"))
    monkeypatch.setattr(loading, "solve", lambda *_: numba.njit(lambda: len(range(2)))())
    loading.load(lambda: told.append("compiling"))
    assert told == ["compiling"]


def test_an_edit_to_any_source_changes_the_caches_name(tmp_path):
    (tmp_path / "callee.py").write_text("one")
    before = jit.sources_digest(tmp_path)
    (tmp_path / "callee.py").write_text("two")
    assert jit.sources_digest(tmp_path) != before


def test_the_cache_goes_to_the_first_place_that_can_be_written(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(jit, "_user_cache", lambda: str(tmp_path / "user"))
    monkeypatch.setenv("KOSYNKA_CACHE_DIR", str(tmp_path / "named"))
    assert jit.cache_directory().parent == tmp_path / "named"
    monkeypatch.setenv("KOSYNKA_CACHE_DIR", str(tmp_path / "file"))
    assert jit.cache_directory().parent == tmp_path / "user"
    monkeypatch.setattr(jit, "_user_cache", lambda: None)
    folder = jit.cache_directory()
    assert os.access(folder, os.W_OK)
    assert tmp_path not in folder.parents
