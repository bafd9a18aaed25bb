"""The folders that keep the solver's machine code between runs.

Numba notices an edit only in a function's own file, and crashes on a damaged cache. So each folder
is named by a hash of all the solver's sources, and is read only if its checksum matches. Neither
depends on where the sources lie, so every checkout or install of them shares one cache.
"""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

_CHECKSUM_FILE = "sha256"
_GAMES = Path(__file__).parents[1]
# Compiled code takes functions and constants from both packages.
SOURCES = sorted([*_GAMES.glob("solver/**/*.py"), *_GAMES.glob("rules/*.py")])


def _hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


# Taken on import, so that an upgrade under a running process cannot file its old code as the new.
_SOURCES_HASH = _hash(SOURCES)


def folder_for(function: Callable[..., Any], versions: str) -> Path | None:
    """A folder with intact code or an empty one, in `KOSYNKA_CACHE_DIR` or else the user's cache.

    Intact code is used even where nothing can be written. None means doing without a cache.
    """
    own_file = Path(inspect.getfile(function))
    sources = _SOURCES_HASH if own_file in SOURCES else _hash([*SOURCES, own_file])
    for root in (os.environ.get("KOSYNKA_CACHE_DIR"), _user_cache()):
        if root:
            folder = (
                Path(root).absolute() / "solver" / f"{sources[:16]}-{versions}" / function.__name__
            )
            if _is_intact(folder) or _clear(folder):
                return folder
    return None


def write_checksum(folder: Path) -> None:
    """Mark what has just been compiled as intact. If this fails, the next start compiles again."""
    with suppress(OSError):
        (folder / _CHECKSUM_FILE).write_bytes(_checksum(folder))


def _user_cache() -> str | None:
    try:
        folder = platformdirs.user_cache_path("kosynka")
    except (KeyError, RuntimeError):
        return None
    # For a user without a home, the path still starts with "~".
    return str(folder) if folder.is_absolute() else None


def _checksum(folder: Path) -> bytes:
    return _hash(sorted(folder.glob("*.nb[ic]"))).encode()


def _is_intact(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _clear(folder: Path) -> bool:
    """Delete the folder's code, and say whether new code can be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in [folder / _CHECKSUM_FILE, *folder.glob("*.nb[ic]")]:
            file.unlink(missing_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
