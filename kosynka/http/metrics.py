"""Prometheus metrics. With `PROMETHEUS_MULTIPROC_DIR` set before import, they span the workers."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
REGISTRY = CollectorRegistry()

REQUESTS = Counter(
    "kosynka_http_requests",
    "Requests answered.",
    ["method", "route", "status"],
    registry=REGISTRY,
)
DURATIONS = Histogram(
    "kosynka_http_request_duration_seconds",
    "Time taken to answer a request.",
    ["route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
    registry=REGISTRY,
)
THROTTLED = Counter(
    "kosynka_throttled_requests", "Requests refused by a rate limit.", ["limit"], registry=REGISTRY
)


def record_request(method: str, route: str, status: int, seconds: float) -> None:
    """`method` and `route` must come from small fixed sets: each value adds a time series."""
    requests, durations = _series(method, route, status)
    requests.inc()
    durations.observe(seconds)


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    every_worker = CollectorRegistry()
    MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
    return generate_latest(every_worker)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), DURATIONS.labels(route)
