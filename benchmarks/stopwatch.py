"""Timing requests over real HTTP."""

import http.client
import os
import statistics
import time
from collections.abc import Callable, Sequence

from tests.clients import RemoteApi, Reply

# The limits stay on, since counting is part of a request's cost, but out of reach.
HIGH_LIMITS = {"KOSYNKA_RATE_LIMITS": "on"} | {
    f"KOSYNKA_LIMIT_{name}": "1000000/minute"
    for name in ("SIGNUPS", "DEALS", "HINTS", "ANALYSES", "MOVES", "CONTESTS", "REQUESTS")
}


class Line(RemoteApi):
    """A client that keeps its connection, and the time that its last request took."""

    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=120)
        self.ms = 0.0

    def send(self, method: str, path: str, body: bytes, headers: dict[str, str]) -> Reply:
        start = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        text = response.read()
        self.ms = (time.perf_counter() - start) * 1000
        return Reply(response.status, response.headers, text.decode(errors="replace"))

    def timed(self, path: str, body: object = None) -> float:
        self.post(path, body).ok()
        return self.ms


def medians(rounds: int, one_round: Callable[[], dict[str, float]]) -> dict[str, float]:
    """Each round times every case once, so that a busy moment hits them all alike."""
    for _ in range(30):
        one_round()
    times = [one_round() for _ in range(rounds)]
    return {case: statistics.median(taken[case] for taken in times) for case in times[0]}


def percentiles(times: Sequence[float]) -> dict[int, float]:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return {share: cuts[share - 1] for share in (50, 95, 99)}


def spread(times: Sequence[float]) -> str:
    return ", ".join(f"p{share} {ms:.1f} ms" for share, ms in percentiles(times).items())


def database_name() -> str:
    return "PostgreSQL" if os.environ.get("DATABASE_URL") else "SQLite"
