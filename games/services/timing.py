"""The services' source of the current time. No request can set it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.utils import timezone

_source: ContextVar[Callable[[], datetime] | None] = ContextVar("time_source", default=None)


def current_time() -> datetime:
    return (_source.get() or timezone.now)()


@contextmanager
def time_from(source: Callable[[], datetime]) -> Iterator[None]:
    """Have the services in this thread read `source`, as the demo does to play in the past."""
    earlier = _source.set(source)
    try:
        yield
    finally:
        _source.reset(earlier)
