"""Whatever state the cache is in, compiled code gives the right answer."""

import errno
import shutil
from pathlib import Path

import pytest

from games.solver import cache, jit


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
    assert root in cache.folder_for(add_one, "").parents
    (tmp_path / "file").touch()
    monkeypatch.setenv("KOSYNKA_CACHE_DIR", str(tmp_path / "file"))
    assert tmp_path / "user" in cache.folder_for(add_one, "").parents
    monkeypatch.setattr(cache, "_user_cache", lambda: None)
    assert cache.folder_for(add_one, "") is None
    assert start()


def test_the_folder_follows_the_sources_and_not_their_place(monkeypatch, tmp_path):
    here = cache.folder_for(add_one, "")
    copies = []
    for number, source in enumerate(cache.SOURCES):
        (tmp_path / str(number)).mkdir()
        copies.append(Path(shutil.copy(source, tmp_path / str(number))))
    monkeypatch.setattr(cache, "SOURCES", copies)
    assert cache.folder_for(add_one, "") == here != cache.folder_for(add_one, "another Numba")
    next(copy for copy in copies if copy.name == "bitboards.py").write_text("DECK = 0")
    assert cache.folder_for(add_one, "") != here
