"""A turn is one request's work on one locked game. No other code adds to a game's log."""

from datetime import datetime

from games import signals
from games.models import Action, Game, Move, Status
from games.rules import Board, Gesture, IllegalMoveError, Step, play, points, take_back
from games.rules import Move as FullMove
from games.rules.hints.advice import plan_after
from games.services import log
from games.services.ending import end_game
from games.services.errors import RefusedError
from games.services.retries import StoredResult
from kosynka import sql

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]


class Turn:
    """A locked game, the time of this request, and the steps that the request has made."""

    def __init__(self, game: Game, now: datetime, first_result: StoredResult | None = None) -> None:
        self.game, self.now = game, now
        self.first_result = first_result  # of the earlier request that this one repeats
        self.is_repeat = first_result is not None
        self.board = game.board  # copied to the game on saving, since that encodes it as text
        self.steps: list[Step] = []
        self._entries: list[Move] = []
        self._stored = vars(game).copy()

    def play(self, action: Action, move: Gesture | FullMove) -> None:
        """Make a new move, which clears what could be redone."""
        self._push(action, move)
        self.game.redo_top = 0

    def undo(self, count: int) -> None:
        game = self.game
        for entry in log.read_stack(game, game.line_top, count):
            step = entry.step
            self._record(Action.UNDO, take_back(self.board, step), step.inverse, game.redo_top)
            game.line_top, game.redo_top = entry.below, game.log_length
            game.score = entry.score_before
        game.moves -= count
        game.undos += count
        game.hint_plan = ""

    def redo(self) -> None:
        [undone] = log.read_stack(self.game, self.game.redo_top, 1)
        self._push(Action.REDO, undone.step.inverse.move)
        self.game.redo_top = undone.below

    def resume_clock(self) -> None:
        """The clock waits for the first move, unless it has run from the deal."""
        game = self.game
        if game.is_active and (game.log_length or game.heard_at):
            game.clock = game.clock.running(self.now)

    def give_up(self) -> None:
        end_game(self.game, Status.ABANDONED, self.now)
        self._signal_round_played()

    def save(self) -> None:
        """Write the new entries, and whichever of the game's columns have changed."""
        game = self.game
        if self._entries:
            game.board = self.board
            game.version += 1
            game.record_progress(game.score, self._entries[-1].elapsed_ms)
            log.append(self._entries)
        game.plausible = game.is_plausible(self.now)
        values = vars(game)
        if changed := tuple([name for name in _COLUMNS if values[name] != self._stored[name]]):
            sql.update(game, changed)
        if "version" in changed or "hints" in changed:
            self._signal_round_played()
        if self._entries and game.board.is_won:
            end_game(game, Status.WON, self.now)

    def _push(self, action: Action, move: Gesture | FullMove) -> None:
        game = self.game
        before, rules = self.board, game.rules
        try:
            board, step = play(before, move, rules)
        except IllegalMoveError as error:
            raise RefusedError(error.reason, game) from None
        self._record(action, board, step, game.line_top)
        game.line_top = game.log_length
        game.moves += 1
        game.sent_moves += action is not Action.COLLECT
        game.hint_plan = game.hint_plan and plan_after(game.hint_plan, step.move)
        if game.score is not None:
            game.score += points(before, step, rules, game.score)

    def _record(self, action: Action, board: Board, step: Step, below: int) -> None:
        game = self.game
        self.board = board
        game.log_length += 1
        if not self._entries:
            game.started_at = game.started_at or max(self.now, game.created_at)
            self.resume_clock()
        self.steps.append(step)
        self._entries.append(
            Move(
                game_id=game.id,
                seq=game.log_length,
                action=action,
                step_text=step.to_text(),
                below=below,
                at=self.now,
                elapsed_ms=game.elapsed_ms,
                score_before=game.score,
            )
        )

    def _signal_round_played(self) -> None:
        if self.game.is_contest:
            signals.round_played.send(Game, game=self.game)
