"""Helpers for building responses: the format of times, and streamed bodies."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Generic, TypeVar

Piece = TypeVar("Piece")


def rfc3339(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class WatchedStream(Generic[Piece]):
    """Calls `on_end` once: with None after the last piece, or with the error that ended it.

    That is a `GeneratorExit` if the client left. A generator with `finally` would not do, as one
    that is closed before its first piece never runs.
    """

    def __init__(
        self, pieces: Iterable[Piece], on_end: Callable[[BaseException | None], object]
    ) -> None:
        self._pieces, self._on_end, self._has_ended = iter(pieces), on_end, False

    def __iter__(self) -> Iterator[Piece]:
        return self

    def __next__(self) -> Piece:
        try:
            return next(self._pieces)
        except BaseException as error:
            self._end(None if isinstance(error, StopIteration) else error)
            raise

    def close(self) -> None:
        self._end(GeneratorExit())

    def _end(self, cause: BaseException | None) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._on_end(cause)
