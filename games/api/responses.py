"""Games as JSON: plain dicts, for speed. Tests check them against schemas.py."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from games import models
from games.api.messages import hint_message, language
from games.models import Game
from games.rules import (
    Board,
    Card,
    Step,
    can_finish,
    format_deck,
    legal_moves,
    turn_overs_left,
    visible,
)
from games.rules.cards import codes
from games.rules.typed import write_move
from games.services.analysis import GameReview
from games.services.hints import GivenHint
from games.services.log import Stacked
from games.solver.verdicts import Analysis, Luck, TurningPoint
from kosynka.http.responses import rfc3339

Json = dict[str, Any]


def summary_json(game: Game, now: datetime) -> Json:
    deal, clock, unranked = game.deal, game.clock, game.why_unranked()
    return {
        "id": str(game.id),
        "version": game.version,
        "status": game.status,
        "draw": game.draw,
        "passes": game.passes,
        "turn_overs_left": game.passes and turn_overs_left(game.board, game.rules),
        "scoring": game.scoring,
        "score": game.score,
        "contest": deal.contest_id and {"id": str(deal.contest_id), "round": deal.round},
        "deal": {
            "kind": game.kind,
            "date": deal.date and deal.date.isoformat(),
            "ends_at": rfc3339(deal.day_end),
            "difficulty": deal.difficulty or None,
            "deck": format_deck(deal.cards) if game.shows_deck(now) else None,
            "number": deal.number or None,
        },
        "moves": game.moves,
        "undos": game.undos,
        "hints": game.hints,
        "clock": {
            "elapsed_ms": clock.elapsed_ms(now),
            "running": clock.is_running(now),
            "plausible": game.is_plausible(now),
            "pauses": game.pauses,
        },
        "ranked": unranked.reason is None,
        "unranked_reason": unranked.reason,
        "unranked_detail": unranked.detail,
        "rated": game.rated,
        "luck": game.luck,
        "created_at": rfc3339(game.created_at),
        "started_at": rfc3339(game.started_at),
        "ended_at": rfc3339(game.ended_at),
    }


def game_json(
    game: Game, now: datetime, steps: Iterable[Step] = (), repeated: bool = False
) -> Json:
    board, rules, active = game.board, game.rules, game.is_active
    return summary_json(game, now) | {
        "board": visible(board),
        "legal_moves": [move.to_json() for move in legal_moves(board, rules)] if active else [],
        "can": {
            "undo": active and game.moves > 0 and game.deal.allows_undo,
            "redo": active and game.redo_top > 0 and not game.is_log_full,
            "collect": active and can_finish(board, rules),
            "hint": active and game.deal.allows_hints,
        },
        "steps": [step_json(step) for step in steps],
        "repeated": repeated,
    }


def step_json(step: Step) -> Json:
    return {
        "from": step.source,
        "to": step.target,
        "cards": codes(step.cards),
        "turned_up": _code(step.turned_up),
        "turned_down": _code(step.turned_down),
    }


def entry_json(entry: models.Entry) -> Json:
    return {
        "seq": entry.seq,
        "action": entry.action,
        "step": step_json(entry.step),
        "at": rfc3339(entry.at),
        "elapsed_ms": entry.elapsed_ms,
    }


def replay_json(game: Game, line: Iterable[Stacked]) -> Json:
    return {
        "board": visible(game.deal.opening),
        "steps": [step_json(entry.step) | {"elapsed_ms": entry.elapsed_ms} for entry in line],
    }


def hint_json(hint: GivenHint) -> Json:
    return {
        "move": hint.move and hint.move.to_json(),
        "reason": hint.reason,
        "message": hint_message(hint),
        "text": hint.move and write_move(hint.move, language()),
        "stuck": hint.stuck,
        "hints": hint.game.hints,
        "repeated": hint.is_repeat,
    }


def analysis_json(analysis: Analysis, board: Board) -> Json:
    solution = analysis.solution
    return {
        "verdict": analysis.verdict,
        "solution": None if solution is None else [move.to_json() for move in solution],
        "last_winnable": analysis.last_winnable,
        "board": visible(board),
    }


def review_json(reviewed: GameReview) -> Json:
    game, review, chances, luck = reviewed
    point = review.turning_point
    return {
        "deal": review.deal,
        "end": review.end,
        "par": review.par,
        "turning_point": point and _turning_point_json(point),
        "chances": chances,
        "luck": luck and _luck_json(game, luck),
    }


def _luck_json(game: Game, luck: Luck) -> Json:
    return {
        # A rated game keeps the luck that it was given, even if the weights have changed since.
        "total": luck.total if game.luck is None else game.luck,
        "deal": luck.deal,
        "cards": [{"at": up.at, "card": str(up.card), "luck": up.luck} for up in luck.on_line],
    }


def _turning_point_json(point: TurningPoint) -> Json:
    return {
        "at": point.at,
        "played": point.played.to_json(),
        "better": point.better.to_json(),
        "solution": [move.to_json() for move in point.solution],
        "foreseeable": point.foreseeable,
    }


def _code(card: Card | None) -> str | None:
    return None if card is None else str(card)
