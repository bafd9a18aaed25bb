"""Readers for command-line values, whose errors say what to write instead."""

from argparse import ArgumentTypeError


def whole_number(text: str, *, least: int = 1, most: int) -> int:
    if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
        raise ArgumentTypeError(f"write a whole number from {least} to {most}, not {text!r}")
    return int(text)


def address(text: str) -> tuple[str, int]:
    """A host and a port. An IPv6 host comes back in brackets."""
    host, _, port = text.rpartition(":")
    if "/" in host or not (port.isascii() and port.isdigit() and int(port) < 65536):
        raise ArgumentTypeError(f"write HOST:PORT, such as 127.0.0.1:8000, not {text!r}")
    if ":" in host:
        host = f"[{host.strip('[]')}]"
    return host or "127.0.0.1", int(port)
