"""Compiling with Numba, and what compiled code lacks. Only this module and `simd` import Numba."""

import functools
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from games.rules import bitboards
from games.solver import cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it need not count references to the arrays that it is given.
# Counting them makes a search nearly three times slower, and only Numba's private option `_nrt`
# turns it off. That is why pyproject.toml allows only the tested versions.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_INLINED: Any = {"forceinline": True, **_OPTIONS}
_VERSIONS = f"{sys.implementation.cache_tag}-numba-{numba.__version__}-numpy-{np.__version__}"
_first_call = threading.RLock()


def inlined(function: Function) -> Function:
    """Let compiled code call `function`, inlined. Python can still call it, uncompiled."""
    return register_jitable(**_INLINED)(function)


def compiled(function: Function) -> Function:
    """Compile `function` on its first call. It runs without the GIL, and is cached on disk.

    Only Python can call it, and always with the same types. `loading.load` must call it too, or
    a request would wait for the compiler.
    """
    ready: list[Any] = []

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if not ready:
            with _first_call:
                if not ready:
                    ready.append(_machine_code(function, arguments))
        return ready[0](*arguments)

    return cast(Function, call)


def _machine_code(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    folder = cache.folder_for(function, _VERSIONS)
    with _cached_in(folder):
        dispatcher = numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(function)
    signature = tuple(map(numba.typeof, arguments))
    try:
        dispatcher.compile(signature)
    except OSError:
        # The disk is full. Numba usually fails only on saving the code, which is then ready to use.
        if not dispatcher.signatures:
            dispatcher = numba.njit(signature, nogil=True, **_OPTIONS)(function)
    else:
        if folder and dispatcher.stats.cache_misses:
            cache.write_checksum(folder)
    # Other types would make a request wait for the compiler. They are converted, or refused.
    dispatcher.disable_compile()
    return dispatcher


class Locator:
    """A Numba cache locator for one given folder. Numba's own ones depend on the sources' path."""

    chosen = ""

    def __init__(self) -> None:
        self.folder = self.chosen

    @classmethod
    def from_function(cls, function: object, source: str) -> "Locator":
        return cls()

    def get_cache_path(self) -> str:
        return self.folder

    def ensure_cache_path(self) -> None:
        """`cache.folder_for` has made it."""

    def get_source_stamp(self) -> str:
        """Not needed: the folder's path holds a hash of the sources."""
        return ""

    def get_disambiguator(self) -> str:
        return "code"


@contextmanager
def _cached_in(folder: Path | None) -> Iterator[None]:
    """Set NUMBA_CACHE_LOCATOR_CLASSES for a moment, so that other users of Numba are left alone."""
    config: Any = numba.config
    before = config.CACHE_LOCATOR_CLASSES
    Locator.chosen, config.CACHE_LOCATOR_CLASSES = str(folder), f"{__name__}.Locator"
    try:
        yield
    finally:
        config.CACHE_LOCATOR_CLASSES = before


@contextmanager
def announcing(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` once, beforehand, if anything has to be compiled within this block."""
    pending = [announce]

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def _count_bits(context: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


def _count_leading_zeros(context: Any, cards: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


def _register_bitboards() -> None:
    """Let compiled code call `games.rules.bitboards`. Two functions become single instructions."""
    bits: Any = intrinsic(_count_bits)
    zeros: Any = intrinsic(_count_leading_zeros)
    instructions = {
        bitboards.size: lambda cards: lambda cards: bits(cards),
        bitboards.highest: lambda cards: lambda cards: 1 << 63 - zeros(cards),
    }
    for _, function in inspect.getmembers(bitboards, inspect.isfunction):
        if function in instructions:
            overload(function, jit_options=_INLINED)(instructions[function])
        else:
            inlined(function)


_register_bitboards()


@inlined
def next_random(seed: int) -> tuple[int, int]:
    """A new seed and 31 random bits. Unlike Numba's generator, it shares no state between calls."""
    seed = seed * 6364136223846793005 + 1442695040888963407  # Knuth's MMIX generator
    return seed, seed >> 33 & 0x7FFFFFFF
