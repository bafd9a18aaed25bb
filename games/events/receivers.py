"""Storing each event in the transaction that it reports. The public world has no feed."""

import json
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from games.api.responses import summary_json
from games.clock import current_time
from games.contests.models import Contest
from games.contests.signals import contest_closed, contest_created
from games.events.models import EventType
from games.models import Game, Status
from games.signals import disqualification_changed, game_ended
from kosynka import sql
from kosynka.players.models import Player
from kosynka.players.signals import Cause, player_deleted, player_merged

# Fixed SQL, because the ORM's `create` would be most of what an event adds to a winning move.
_INSERT = """INSERT INTO events_event
    (application_id, type, at, player_id, game_id, contest_id, snapshot, is_held)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"""


@receiver(game_ended)
def report_ending(game: Game, **_: Any) -> None:
    _store_game(EventType.GAME_ENDED, game)


@receiver(disqualification_changed)
def report_ruling(game: Game, **_: Any) -> None:
    if not game.is_active:
        _store_game(EventType.GAME_RULED, game)


@receiver(contest_created)
def report_contest(contest: Contest, **_: Any) -> None:
    _store(EventType.CONTEST_CREATED, contest.application_id, contest_id=contest.id)


@receiver(contest_closed)
def report_close(contest: Contest, **_: Any) -> None:
    if world := contest.application_id:
        has_games_in_play = contest.games.filter(status=Status.ACTIVE).exists()
        _store(EventType.CONTEST_CLOSED, world, contest_id=contest.id, is_held=has_games_in_play)


@receiver(player_deleted)
def report_deletion(player: Player, cause: Cause, **_: Any) -> None:
    if cause is Cause.KEY_OR_OPERATOR:
        # Not in `player_id`, or this event would be erased with the player's others.
        ids = {"id": str(player.pk), "external_id": player.external_id}
        _store(EventType.PLAYER_DELETED, player.application_id, snapshot={"player": ids})


@receiver(player_merged)
def report_merge(player: Player, from_external_id: str | None, **_: Any) -> None:
    snapshot = {"from": from_external_id}
    _store(EventType.PLAYER_MERGED, player.application_id, player_id=player.pk, snapshot=snapshot)


def _store_game(kind: EventType, game: Game) -> None:
    if world := game.player.application_id:
        _store(
            kind,
            world,
            player_id=game.player_id,
            game_id=game.id,
            contest_id=game.deal.contest_id,
            snapshot={"game": summary_json(game, current_time())},
        )


def _store(
    kind: EventType,
    world: UUID | None,
    *,
    player_id: UUID | None = None,
    game_id: UUID | None = None,
    contest_id: UUID | None = None,
    snapshot: dict[str, Any] | None = None,
    is_held: bool = False,
) -> None:
    if world:
        ids, text = (player_id, game_id, contest_id), json.dumps(snapshot or {})
        sql.run(_INSERT, [world, kind.value, current_time(), *ids, text, is_held])
