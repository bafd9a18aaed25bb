"""Typed readers for environment variables. Start-up stops and lists every wrong one."""

import difflib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")

PREFIX = "KOSYNKA_"
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


class Environment:
    """A reader returns its default for a wrong value and notes the fault, for `check` to raise."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.variables = variables
        self.known: set[str] = set()
        self.faults: list[str] = []

    def text(self, name: str, default: str = "") -> str:
        self.known.add(name)
        return self.variables.get(name, "").strip() or default

    def secret(self, name: str) -> str:
        """The variable, or the contents of the file that `<name>_FILE` names."""
        value, path = self.text(name), self.text(f"{name}_FILE")
        if value and path:
            self.refuse(name, f"and {name}_FILE are both set. Keep one.")
        elif path:
            try:
                if not (value := Path(path).read_text("utf-8-sig").strip()):
                    self.refuse(f"{name}_FILE", f"names an empty file: {path}")
            except (OSError, ValueError) as error:
                self.refuse(f"{name}_FILE", f"cannot be read: {error}")
        return value

    def parsed(self, name: str, parse: Callable[[str], Value], shape: str, default: Value) -> Value:
        """`parse` raises `ValueError` or `KeyError` for a text that is not of this `shape`."""
        value = self.text(name)
        try:
            return parse(value) if value else default
        except (ValueError, KeyError):
            self.refuse(name, f"must be {shape}, not {value!r}.")
            return default

    def several(self, name: str, parse: Callable[[str], Value], shape: str) -> list[Value]:
        """A list, with commas or spaces between its items."""
        return self.parsed(
            name,
            lambda value: [parse(word) for word in value.replace(",", " ").split()],
            f"a list of {shape}",
            [],
        )

    def switch(self, name: str, default: bool) -> bool:
        return self.parsed(name, lambda value: _SWITCH[value.lower()], "on or off", default)

    def choice(self, name: str, choices: list[str], default: str) -> str:
        shape = f"one of {', '.join(choices)}"
        return self.parsed(name, lambda word: choices[choices.index(word.lower())], shape, default)

    def number(self, name: str, default: int, *, least: int = 0, most: int = 10**9) -> int:
        def parse(value: str) -> int:
            if not least <= int(value) <= most:
                raise ValueError(value)
            return int(value)

        return self.parsed(name, parse, f"a whole number from {least} to {most}", default)

    def refuse(self, name: str, why: str) -> None:
        self.faults.append(f"{name} {why}")

    def unknown(self) -> list[str]:
        """Variables with our prefix that nothing has read."""
        return sorted(name for name in self._unread() if name.upper().startswith(PREFIX))

    def check(self) -> None:
        """Call once every setting has been read."""
        for name in self._unread():
            if meant := self._meant_by(name):
                self.refuse(name, f"is not a setting. Did you mean {meant}?")
        if self.faults:
            raise ImproperlyConfigured("\n".join(dict.fromkeys(self.faults)))

    def _unread(self) -> list[str]:
        return [name for name in self.variables if name not in self.known and self.variables[name]]

    def _meant_by(self, name: str) -> str | None:
        """The setting that `name` misspells.

        A name unlike all of ours is allowed, since Kubernetes sets KOSYNKA_PORT and others.
        """
        prefix, _, rest = name.upper().partition("_")
        if not difflib.get_close_matches(f"{prefix}_", [PREFIX], cutoff=0.75):
            return None
        by_rest = {known.removeprefix(PREFIX): known for known in self.known}
        close = difflib.get_close_matches(rest, by_rest, n=1, cutoff=0.75)
        return by_rest[close[0]] if close else None
