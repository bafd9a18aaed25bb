"""The contests' own signals, and their receivers for those of games and players."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.dispatch import Signal, receiver

from games.contests.models import Contest, Entrant
from games.models import Game
from games.signals import (
    disqualification_changed,
    games_deleting,
    locking_for_deletion,
    round_played,
)
from kosynka import sql
from kosynka.players.models import Application, Player
from kosynka.players.signals import group_renamed

# Each is sent once, inside the transaction, and carries the saved `contest`.
contest_created = Signal()
contest_closed = Signal()  # the games that were in play are not abandoned yet

_RAISE_REVISION = (
    "UPDATE contests_entrant SET revision = revision + 1 WHERE contest_id = %s AND player_id = %s"
)


@receiver(round_played)
def raise_revision(game: Game, **_: Any) -> None:
    sql.run(_RAISE_REVISION, [game.deal.contest_id, game.player_id])


@receiver(disqualification_changed)
def raise_revisions_after_ruling(game: Game, **_: Any) -> None:
    Entrant.objects.filter(player=game.player_id).update(revision=F("revision") + 1)


@receiver(locking_for_deletion)
def lock_challenges(game_ids: Collection[UUID], **_: Any) -> None:
    """`forget_games` writes to these rows, and a contest must be locked before any player."""
    challenges = Contest.objects.filter(game__in=game_ids).order_by("id")
    list(challenges.select_for_update(no_key=True).values_list("id"))


@receiver(games_deleting)
def forget_games(player: Player, game_ids: Collection[UUID], **_: Any) -> None:
    """A challenge outlives its game, and a disqualification outlives the disqualified game."""
    entries = Entrant.objects.filter(player=player)
    if entries.update(revision=F("revision") + 1):
        disqualified = Game.objects.filter(id__in=game_ids, disqualified=True)
        as_round = Q(contest__in=disqualified.values("deal__contest_id"))
        entries.filter(as_round | Q(contest__game__in=disqualified)).update(disqualified=True)
    Contest.objects.filter(game__in=game_ids).update(game=None)


@receiver(group_renamed)
def follow_group(application: Application, old: str, new: str, **_: Any) -> None:
    Contest.objects.filter(application=application, group=old).update(group=new)
