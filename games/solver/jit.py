"""Compiling with Numba, and the directory in which the machine code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def sources_digest(folder: Path = Path(__file__).parent) -> str:
    """A name for this version of the solver.

    Numba notices an edit only in a function's own file, not in the files of those it calls.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(folder.rglob("*.py")):
        digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def cache_directory() -> Path:
    """The first writable one of `KOSYNKA_CACHE_DIR`, the user's cache and a temporary folder."""
    name = f"solver-{sources_digest()}"
    for root in (os.environ.get("KOSYNKA_CACHE_DIR"), _user_cache()):
        if root and _is_writable(folder := Path(root).absolute() / name):
            return folder
    # The cache is loaded as code, so it must not lie under a name that others could guess.
    folder, owner = Path(tempfile.mkdtemp(prefix="kosynka-")), os.getpid()

    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    atexit.register(remove)
    return folder


def _user_cache() -> str | None:
    try:
        folder = platformdirs.user_cache_path("kosynka")
    except (KeyError, RuntimeError):
        return None
    # For a user without a foundation, the path still starts with "~".
    return str(folder) if folder.is_absolute() else None


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


CACHE_DIRECTORY = cache_directory()


# Compiled code allocates nothing, so it need not count references to the arrays that it is given.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile `function` on its first call. It runs without the GIL, and is cached on disk.

    `loading.load` must reach every such function.
    """
    # Set each time, since Numba resets it whenever it rereads the environment.
    numba.config.CACHE_DIR = str(CACHE_DIRECTORY)  # type: ignore[attr-defined]
    return cast(Function, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Let compiled code call `function`, and merge it in. It gets no entry from Python."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)
