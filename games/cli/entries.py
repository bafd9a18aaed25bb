"""What a file holds: deals, and faults where a deal should be."""

from typing import NamedTuple

from games.rules import Order, Setup, UnreadableError, parse_position
from games.rules.formats.piles import with_options


class Entry(NamedTuple):
    """A `setup`, or the `fault` in its place. `file` is given when several are read."""

    first_line: int
    last_line: int
    setup: Setup | None = None
    fault: str = ""
    file: str = ""

    @property
    def place(self) -> str:
        first, last = self.first_line, self.last_line
        lines = f"line {first}" if first == last else f"lines {first}-{last}"
        return f"{self.file}, {lines}" if self.file else lines

    def read(self, text: str, order: Order, draw: str = "", passes: str = "") -> "Entry":
        """This entry with what `text` says, and the options that stand beside it."""
        try:
            setup = parse_position(text, order)
            if draw or passes:
                setup = with_options(setup, draw, passes)
        except UnreadableError as error:
            return self._replace(fault=str(error))
        return Entry(self.first_line, self.last_line, setup)
