"""A game's table after any step of its log, as its player saw it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from games.models import Action, Game, Move
from games.rules import Board, Step, VisibleBoard, play, take_back, visible
from games.rules.cards import codes

LOG_PAGE = 100


class Line(NamedTuple):
    entry: Move
    gap_ms: int
    step: Step | None


@dataclass
class Replay:
    game: Game
    number: int  # of the step just made; 0 is the deal
    lines: list[Line]  # the part of the log around it
    table: VisibleBoard | None = None  # None while the cards are withheld
    moved: list[str] | None = None
    damaged: bool = False

    @property
    def previous(self) -> int:
        return max(self.number - 1, 0)

    @property
    def following(self) -> int:
        return min(self.number + 1, self.game.log_length)


def replay(request: HttpRequest, game: Game) -> Replay:
    """The game at the request's `step`, or as it stands."""
    asked = request.GET.get("step", "")[:9]
    number = min(int(asked), game.log_length) if asked.isdecimal() else game.log_length
    first = max(number - 1, 0) // LOG_PAGE * LOG_PAGE
    # No further than `log_length`: a live game's log may have grown since the game was read.
    log = game.log.filter(seq__lte=min(first + LOG_PAGE, game.log_length)).order_by("seq")
    # Any one game on today's deal shows its cards to an operator who has yet to play it.
    secret = game.deal.is_in_progress(timezone.now())
    shown = not secret or request.user.has_perm("games.watch_daily")
    found, before_ms = Replay(game, number, []), 0
    try:
        for entry in log.filter(seq__gte=first):
            if entry.seq > first:
                gap_ms = entry.elapsed_ms - before_ms
                found.lines.append(Line(entry, gap_ms, entry.step if shown else None))
            before_ms = entry.elapsed_ms
        if shown:
            steps = log.filter(seq__lte=number).values_list("action", "step_text")
            board, found.moved = _play_through(game, list(steps), number)
            found.table = visible(board)
    except (ValueError, LookupError):
        found.damaged = True
        found.table = visible(game.board) if shown else None
    return found


def _play_through(game: Game, log: list[tuple[str, str]], length: int) -> tuple[Board, list[str]]:
    """The board after the log, and the cards that its last step moved."""
    board, moved = game.deal.opening, []
    for action, text in log:
        step = Step.from_text(text)
        if action == Action.UNDO:
            board = take_back(board, step.inverse)
        else:
            board, _ = play(board, step.move, game.rules)
        moved = codes(step.cards)
    if len(log) != length or (length == game.log_length and board != game.board):
        raise ValueError("the log does not lead to the stored board")
    return board, moved
