"""Whatever state the cache is in, compiled code gives the right answer."""

import errno
import runpy
import sys
import types

import pytest

from games.solver import cache, jit

CALLEE = """
from typing import NamedTuple
STEP = 1
class Pair(NamedTuple):
    left: int
    right: int
def helper(pair):
    return pair.left + STEP
"""


def add_one(value):
    return value + 1


def start():
    """What a new process does. Whether it had to compile."""
    told = []
    with jit.announcing(lambda: told.append(True)):
        assert jit.compiled(add_one)(41) == 42
    return bool(told)


@pytest.fixture(autouse=True)
def root(monkeypatch, tmp_path):
    monkeypatch.setenv("KOSYNKA_CACHE_DIR", str(tmp_path / "named"))
    monkeypatch.setattr(cache, "_user_cache", lambda: None)
    return tmp_path / "named"


def test_code_is_compiled_once():
    assert [start(), start()] == [True, False]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "sha256"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:20] + bytes(30) + data[50:]],
    ids=["emptied", "cut short", "partly zeroed"],
)
def test_a_damaged_file_is_compiled_again(root, pattern, damage):
    start()
    (file,) = root.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [True, False]


def test_a_full_disk_costs_only_the_cache(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", refuse)
        assert [start(), start()] == [True, True]
    assert [start(), start()] == [True, False]


def test_a_read_only_cache_is_used_only_while_it_is_intact(monkeypatch, root):
    start()
    monkeypatch.setattr(cache, "_clear", lambda folder: False)
    assert not start()
    next(root.rglob("*.nbc")).write_bytes(b"damaged")
    assert [start(), start()] == [True, True]


def test_the_cache_goes_to_the_first_place_that_can_be_written(monkeypatch, root, tmp_path):
    monkeypatch.setattr(cache, "_user_cache", lambda: str(tmp_path / "user"))
    assert root in cache.folder_for(add_one, b"").parents
    (tmp_path / "file").touch()
    monkeypatch.setenv("KOSYNKA_CACHE_DIR", str(tmp_path / "file"))
    assert tmp_path / "user" in cache.folder_for(add_one, b"").parents
    monkeypatch.setattr(cache, "_user_cache", lambda: None)
    assert cache.folder_for(add_one, b"") is None
    assert start()


@pytest.mark.parametrize("call", ["helper", "callee.helper"])
def test_the_digest_follows_the_code_and_not_the_place_of_its_files(monkeypatch, call):
    def digest(source, file="caller.py"):
        callee = types.ModuleType("callee")
        exec(source, vars(callee))
        monkeypatch.setitem(sys.modules, "callee", callee)
        caller = f"import callee\nfrom callee import *\ndef run(pair: Pair): return {call}(pair)"
        scope = {"__name__": "caller"}
        exec(compile(caller, file, "exec"), scope)
        return cache.digest(scope["run"])

    assert digest(CALLEE) == digest(f"# A comment.\n{CALLEE}", "elsewhere.py")
    edits = [("+ STEP", "- STEP"), ("STEP = 1", "STEP = 2"), ("right: int", "other: int")]
    assert len({digest(CALLEE), *(digest(CALLEE.replace(*edit)) for edit in edits)}) == 4


def test_the_digest_covers_the_code_that_replaces_a_function(tmp_path):
    def digest(replacement):
        source = "from numba.extending import overload\ndef run(): pass\n"
        (tmp_path / "native.py").write_text(f"{source}def generate(): return {replacement}")
        return cache.digest(runpy.run_path(str(tmp_path / "native.py"))["run"])

    assert digest(1) == digest(1) != digest(2)
