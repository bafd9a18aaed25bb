"""Long work that a transaction leaves for after its commit. `kosynka cleanup` can resume it."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.db import transaction

logger = logging.getLogger(__name__)

_Work = Callable[[Any], object]
_gathered: ContextVar[list[tuple[_Work, Hashable]] | None] = ContextVar("follow_ups", default=None)


def follow_up(work: _Work, subject: Hashable) -> None:
    """Call `work(subject)` after the commit, or at the end of `gathering_follow_ups`."""
    transaction.on_commit(partial(_run_or_gather, work, subject))


@contextmanager
def gathering_follow_ups() -> Iterator[None]:
    """Delay the follow-ups of the transactions inside, and run each only once, at the end."""
    gathered: list[tuple[_Work, Hashable]] = []
    outer = _gathered.set(gathered)
    try:
        yield
    finally:
        _gathered.reset(outer)
        for work, subject in dict.fromkeys(gathered):
            _run_or_gather(work, subject)


def _run_or_gather(work: _Work, subject: Hashable) -> None:
    if (gathered := _gathered.get()) is not None:
        gathered.append((work, subject))
        return
    try:
        work(subject)
    except Exception:  # the transaction has committed, so its request must not fail
        logger.exception("Work after a commit was cut off. `kosynka cleanup` will finish it.")
