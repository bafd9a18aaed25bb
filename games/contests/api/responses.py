"""Contests as JSON. Tests check that they match schemas.py."""

from collections.abc import Sequence
from typing import Any

from games.clock import current_time
from games.contests.models import Contest
from games.contests.services.lookup import games_by_round
from games.contests.standings import Row, rounds_of
from kosynka.http.responses import rfc3339
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.responses import player_json

Json = dict[str, Any]


def contests_json(contests: Sequence[Contest], caller: Caller, site_url: str | None) -> list[Json]:
    now, my_games = current_time(), games_by_round(caller.player, contests)
    organisers = _players_json([contest.organiser_id for contest in contests], caller)
    return [
        _terms_json(contest)
        | {
            "url": None if contest.application_id else f"{site_url}#contest={contest.id}",
            "organiser": organisers.get(contest.organiser_id),
            "status": contest.status(now),
            "entrants": contest.entrant_count,
            "my_games": [_text(game_id) for game_id in my_games[contest.id]],
        }
        for contest in contests
    ]


def rows_json(contest: Contest, rows: Sequence[Row], caller: Caller) -> list[Json]:
    players = _players_json([row.player_id for row in rows], caller)
    rounds = rounds_of(contest, rows)
    return [
        {
            "rank": row.rank,
            "player": players.get(row.player_id),
            "struck": row.struck,
            "won": row.won,
            "value": row.value,
            "cards": row.cards,
            "rounds": [each and each._asdict() for each in rounds[row.entrant_id]],
        }
        for row in rows
    ]


def _terms_json(contest: Contest) -> Json:
    return {
        "id": str(contest.id),
        "name": contest.name,
        "request_id": _text(contest.request_id),
        "rounds": contest.rounds,
        "draw": contest.draw,
        "passes": contest.passes,
        "scoring": contest.scoring,
        "kind": contest.kind,
        "difficulty": contest.difficulty or None,
        "starts_at": rfc3339(contest.starts_at),
        "ends_at": rfc3339(contest.ends_at),
        "undo": contest.undo,
        "hints": contest.hints,
        "pause": contest.pause,
        "rank_by": contest.rank_by,
        "players": contest.players,
        "group": contest.group or None,
        "listed": contest.listed,
        "game": _text(contest.game_id),
    }


def _players_json(ids: Sequence[Any], caller: Caller) -> dict[Any, Json]:
    players = Player.objects.filter(id__in=[player_id for player_id in ids if player_id])
    return {player.pk: player_json(player, caller) for player in players}


def _text(value: object) -> str | None:
    return None if value is None else str(value)
