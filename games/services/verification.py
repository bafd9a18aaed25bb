"""Checking each stored game against a replay of its deal and its log."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db import transaction

from games.models import Action, Entry, Game, Kind, Status
from games.rules import (
    IllegalMoveError,
    Rules,
    Scoring,
    Step,
    opening_score,
    play,
    points,
    take_back,
    winning_score,
)
from games.services.judging import is_judged_for_foresight
from games.services.log import batches_by_log_length, stored_logs
from kosynka.players.locking import lock_even_if_deleted

_GAMES_AT_ONCE = 200
_ENTRIES_AT_ONCE = 20_000
_ACTIONS = frozenset(Action.values)


class MismatchError(Exception):
    """What is wrong with a game. It never names a card: the game may still be in play."""


def verify_games() -> Iterator[tuple[UUID, str | None]]:
    """Every game's id, with what is wrong with it, if anything."""
    for games in _batches():
        logs = stored_logs([game.id for game in games])
        for game in games:
            yield game.id, _mismatch(game, logs[game.id]) and _mismatch_under_lock(game)


def _mismatch(game: Game, log: Sequence[Entry]) -> str | None:
    try:
        _compare(game, replay_log(game, log), log)
    except MismatchError as error:
        return str(error)
    return None


def _batches() -> Iterator[list[Game]]:
    ordered = Game.objects.select_related("deal").order_by("id")
    games = list(ordered[:_GAMES_AT_ONCE])
    while games:
        yield from batches_by_log_length(games, _ENTRIES_AT_ONCE)
        games = list(ordered.filter(id__gt=games[-1].id)[:_GAMES_AT_ONCE])


def _mismatch_under_lock(seen: Game) -> str | None:
    """The game may have been played or deleted between two reads: read it under its lock."""
    with transaction.atomic():
        lock_even_if_deleted(seen.player_id)
        game = Game.objects.select_related("deal").filter(pk=seen.pk).first()
        if game is None:
            return None
        log = stored_logs([game.id])[game.id]
    return _mismatch(game, log)


class ReplayedGame:
    """A game played again. It shares only the rules with the services that it checks."""

    def __init__(self, game: Game) -> None:
        self.board, self.rules = game.deal.opening, game.deal.rules
        self.scores = [opening_score(self.rules)]  # at the deal, and after each move of the line
        # Each stack holds an entry's number with the step as it was played.
        self.line: list[tuple[int, Step]] = []
        self.undone: list[tuple[int, Step]] = []

    @property
    def score(self) -> int | None:
        return None if self.rules.scoring is Scoring.NONE else self.scores[-1]

    def follow(self, entry: Entry) -> str | None:
        """Carry out one entry, or say why it cannot have happened."""
        if self.board.is_won:
            return "comes after the win"
        step = Step.from_text(entry.step_text)
        if entry.below != _top(self.undone if entry.action == Action.UNDO else self.line):
            return "points at the wrong entry below it"
        if entry.score_before != self.score:
            return "starts from the wrong score"
        if entry.action == Action.UNDO:
            if not self.line or self.line.pop()[1] != step.inverse:
                return "does not take back the last move"
            self.board = take_back(self.board, step.inverse)
            self.scores.pop()
            self.undone.append((entry.seq, step.inverse))
            return None
        if entry.action != Action.REDO:
            self.undone.clear()
        elif not self.undone or self.undone.pop()[1] != step:
            return "does not redo the last move undone"
        before, score = self.board, self.scores[-1]
        self.board, made = play(before, step.move, self.rules)
        self.scores.append(score + points(before, made, self.rules, score))
        self.line.append((entry.seq, step))
        return None if made == step else "is not what its move does"


def replay_log(game: Game, log: Sequence[Entry]) -> ReplayedGame:
    """Raises `MismatchError` if the log cannot have happened."""
    try:
        replay = ReplayedGame(game)
    except (KeyError, ValueError):
        raise MismatchError("its deal cannot be read") from None
    elapsed_ms = 0
    for seq, entry in enumerate(log, 1):
        if entry.seq != seq:
            fault: str | None = "is missing"
        elif entry.action not in _ACTIONS:
            fault = "has an unknown action"
        elif entry.elapsed_ms < elapsed_ms:
            fault = "turns the clock back"
        else:
            try:
                fault = replay.follow(entry)
            except IllegalMoveError:
                fault = "is an illegal move"
            except (IndexError, ValueError):
                fault = "cannot be read"
        if fault:
            raise MismatchError(f"log entry {seq} {fault}")
        elapsed_ms = entry.elapsed_ms
    return replay


def _compare(game: Game, replay: ReplayedGame, log: Sequence[Entry]) -> None:
    actions = [entry.action for entry in log]
    won, last_ms = replay.board.is_won, log[-1].elapsed_ms if log else 0
    score = replay.score
    if won and score is not None:
        score = winning_score(score, last_ms // 1000, replay.rules)
    counted = {
        "draw": game.deal.draw,
        "passes": game.deal.passes,
        "scoring": game.deal.scoring,
        "score": score,
        "is_contest": game.deal.contest_id is not None,
        "kind": game.deal.kind,
        "moves": len(replay.line),
        "undos": actions.count(Action.UNDO),
        "sent_moves": actions.count(Action.MOVE) + actions.count(Action.REDO),
        "log_length": len(log),
        "line_top": _top(replay.line),
        "redo_top": _top(replay.undone),
    }
    faults = [
        f"{name} is {getattr(game, name)}, not {value}"
        for name, value in counted.items()
        if getattr(game, name) != value
    ]
    progress = (replay.board.collected, replay.score, last_ms)
    stored_progress = (game.cards_up, game.step_score, game.step_ms)
    if game.progress_length == len(log) and stored_progress != progress:
        faults.append("the columns for standings are not what the log leads to")
    if game.board_text != replay.board.to_text():
        faults.append("the board is not what the log leads to")
    if game.status not in Status.values or (game.status == Status.WON) != won:
        faults.append(f"status is {game.status}, but the log {'wins' if won else 'does not win'}")
    if game.elapsed_ms < last_ms or (won and game.elapsed_ms != last_ms):
        faults.append(f"elapsed_ms is {game.elapsed_ms}, but the log ends at {last_ms}")
    if (game.started_at is None) == (bool(log) or game.deal.starts_at_once or game.rated):
        faults.append("started_at does not agree with the log")
    if Action.UNDO in actions and not game.deal.allows_undo:
        faults.append("the log has an undo, which its deal forbids")
    if (game.ended_at is None) != game.is_active:
        faults.append("ended_at does not agree with the status")
    faults += _judging_faults(game)
    if faults:
        raise MismatchError("; ".join(faults))


def _judging_faults(game: Game) -> Iterator[str]:
    """The numbers themselves are not recomputed: they stay as they were when the weights change."""
    if game.rated and (game.kind != Kind.RANDOM or game.rules != Rules(game.draw) or game.hints):
        yield "it is rated, but is not a plain random game with no hint"
    has_luck = game.rated and not game.awaits_judging
    if (game.luck is not None) != has_luck or (has_luck and game.is_active):
        yield "luck does not agree with the game's being rated and judged"
    if game.evidence is not None and not is_judged_for_foresight(game.deal):
        yield "it has evidence of foresight, but its deal is not one that is judged"


def _top(stack: list[tuple[int, Step]]) -> int:
    return stack[-1][0] if stack else 0
