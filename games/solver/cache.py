"""The folders in which machine code is kept: one for each version of each compiled function.

Numba notices an edit only in a function's own file, and crashes on a damaged cache. So a folder
is named by a digest of all that its function is made of, and is read only if its seal matches.
"""

import enum
import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import platformdirs

_SEAL = "sha256"


def folder_for(function: Callable[..., Any], salt: bytes) -> Path | None:
    """A folder with intact code or an empty one, in `KOSYNKA_CACHE_DIR` or else the user's cache.

    Intact code is used even where nothing can be written. None means doing without a cache.
    """
    name = f"{function.__name__.strip('_')}-{digest(function, salt)}"
    for root in (os.environ.get("KOSYNKA_CACHE_DIR"), _user_cache()):
        if root:
            folder = Path(root).absolute() / "solver" / name
            if _is_intact(folder) or _clear(folder):
                return folder
    return None


def seal(folder: Path) -> None:
    """Vouch for what has just been compiled. If this fails, the next start compiles again."""
    with suppress(OSError):
        (folder / _SEAL).write_bytes(_checksum(folder))


def digest(function: Callable[..., Any], salt: bytes = b"") -> str:
    """A name for the code, the constants and the types that `function` uses, wherever they lie."""
    parts = [sys.version, np.__version__, *_parts(function, set())]
    return hashlib.sha256(salt + "\n".join(parts).encode()).hexdigest()[:16]


def _parts(value: Any, seen: set[int], names: tuple[str, ...] = ()) -> Iterator[str]:
    """`names` are those that the code at hand may look up in a module."""
    if isinstance(value, FunctionType | type):
        yield f"{value.__module__}.{value.__qualname__}"
        if id(value) not in seen:
            seen.add(id(value))
            yield from _definition(value, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if value.__name__.partition(".")[0] not in ("numpy", *sys.stdlib_module_names):
            yield from _lookups(vars(value), names, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}{value.tobytes().hex()}"
    elif isinstance(value, tuple):
        yield f"{type(value).__name__}{len(value)}"
        for item in value:
            yield from _parts(item, seen)
    elif isinstance(value, int | float | str | frozenset | np.generic | np.dtype):
        yield repr(value)


def _definition(value: Any, seen: set[int]) -> Iterator[str]:
    yield from _parts(tuple(getattr(value, "__annotations__", {}).items()), seen)
    if isinstance(value, FunctionType):
        closure = tuple(cell.cell_contents for cell in value.__closure__ or ())
        yield from _parts((value.__defaults__, closure), seen)
        yield from _code(value.__code__, value.__globals__, seen)
        # Such a module may give Numba other code for its functions than the code that Python runs.
        if {"intrinsic", "overload"} & value.__globals__.keys():
            yield Path(value.__globals__["__file__"]).read_text(encoding="utf-8")
    elif issubclass(value, enum.Enum):
        yield repr(list(value))


def _code(code: CodeType, scope: dict[str, Any], seen: set[int]) -> Iterator[str]:
    yield f"{code.co_code.hex()}{code.co_names}"
    for constant in code.co_consts:
        is_code = isinstance(constant, CodeType)
        yield from _code(constant, scope, seen) if is_code else [repr(constant)]
    yield from _lookups(scope, code.co_names, seen)


def _lookups(scope: dict[str, Any], names: tuple[str, ...], seen: set[int]) -> Iterator[str]:
    for name in names:
        if name in scope:
            yield from _parts(scope[name], seen, tuple(n for n in names if n != name))


def _user_cache() -> str | None:
    try:
        folder = platformdirs.user_cache_path("kosynka")
    except (KeyError, RuntimeError):
        return None
    # For a user without a home, the path still starts with "~".
    return str(folder) if folder.is_absolute() else None


def _checksum(folder: Path) -> bytes:
    checksum = hashlib.sha256()
    for file in sorted(folder.glob("*.nb[ic]")):
        checksum.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return checksum.hexdigest().encode()


def _is_intact(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _clear(folder: Path) -> bool:
    """Whether the folder is now free of code, and can be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in [folder / _SEAL, *folder.glob("*.nb[ic]")]:
            file.unlink(missing_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
