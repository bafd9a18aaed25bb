"""Normalising host names and origins from how people type them to how browsers send them."""

import re

_HOST = r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])"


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
