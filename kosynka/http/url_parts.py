"""Hosts, origins and paths. The settings import this before Django starts.

Hosts and origins are normalised from how people type them to how browsers send them.
"""

import re

from django.http import HttpRequest

# Monitoring calls these over plain HTTP, and under any host name.
PROBES = ("healthz", "readyz", "metrics")
_HOST = r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])"


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/") or request.path_info == "/api"


def is_probe(request: HttpRequest) -> bool:
    return request.path_info.strip("/") in PROBES


def read_host(word: str) -> str:
    """A host, `.domain` or `*`. Raises `ValueError`."""
    host = _ascii(word.removesuffix("."))
    if not re.fullmatch(rf"\*|\.?{_HOST}", host):
        raise ValueError(word)
    return host


def read_origin(word: str) -> str:
    """`scheme://host[:port]`, without the scheme's usual port. Raises `ValueError`."""
    scheme, _, place = word.lower().removesuffix("/").partition("://")
    place = place.removesuffix({"http": ":80", "https": ":443"}.get(scheme, ""))
    host, colon, port = place.rpartition(":") if re.search(r":[0-9]+$", place) else (place, "", "")
    origin = f"{scheme}://{_ascii(host)}{colon}{port}"
    if not re.fullmatch(rf"[a-z][a-z0-9+.-]*://{_HOST}(?::\d+)?", origin) or int(port or 0) >> 16:
        raise ValueError(word)
    return origin


def _ascii(name: str) -> str:
    """A host name in ASCII: `косынка.рф` is sent in Punycode."""
    return ".".join(label.encode("idna").decode() for label in name.lower().split("."))
