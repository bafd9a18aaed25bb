"""A game's table after any step of its log, as its player saw it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest

from games.admin.secrecy import shows_table
from games.models import Entry, Game
from games.rules import Step, VisibleBoard, turn_overs_left, visible
from games.rules.cards import codes
from games.services.log import stored_entries
from games.services.verification import MismatchError, replay_log

LOG_PAGE = 100


class Line(NamedTuple):
    entry: Entry
    gap_ms: int
    step: Step | None


@dataclass
class Replay:
    game: Game
    number: int  # of the step just made; 0 is the deal
    lines: list[Line]  # the page of the log that holds this step
    table: VisibleBoard | None = None  # None while the cards are withheld
    moved: list[str] | None = None
    score: int | None = None  # without the time bonus of a win
    turn_overs_left: int | None = None
    damaged: bool = False

    @property
    def previous(self) -> int:
        return max(self.number - 1, 0)

    @property
    def following(self) -> int:
        return min(self.number + 1, self.game.log_length)


def replay(request: HttpRequest, game: Game) -> Replay:
    """The game at the request's `step`, or at its last step by default."""
    asked = request.GET.get("step", "")[:9]
    number = min(int(asked), game.log_length) if asked.isdecimal() else game.log_length
    first = max(number - 1, 0) // LOG_PAGE * LOG_PAGE
    # Stop at `log_length`: a live game's log may have grown since the game was read.
    log = stored_entries(game, 0, min(first + LOG_PAGE, game.log_length))
    shown = shows_table(request, game)
    found, before_ms = Replay(game, number, []), 0
    try:
        for entry in log:
            if entry.seq > first:
                gap_ms = entry.elapsed_ms - before_ms
                found.lines.append(Line(entry, gap_ms, entry.step if shown else None))
            before_ms = entry.elapsed_ms
        if shown:
            _play_through(found, [entry for entry in log if entry.seq <= number])
    except (MismatchError, ValueError, LookupError):
        found.damaged = True
        found.table = visible(game.board) if shown else None
    return found


def _play_through(found: Replay, log: list[Entry]) -> None:
    """Fill in the position that the log leads to."""
    game, replayed = found.game, replay_log(found.game, log)
    is_last = found.number == game.log_length
    if len(log) != found.number or (is_last and replayed.board != game.board):
        raise MismatchError("the log does not lead to the stored board")
    found.table, found.score = visible(replayed.board), replayed.score
    found.moved = codes(log[-1].step.cards) if log else []
    found.turn_overs_left = turn_overs_left(replayed.board, game.rules)
