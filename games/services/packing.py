"""Packing the logs of ended games, each into one row. `kosynka cleanup` runs this."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game, Move, PackedLog
from games.services.log import PACKED_AFTER, batches_by_log_length, pack_log, stored_logs
from kosynka.ops.batches import short_transaction
from kosynka.ops.cleanup import lock_unused
from kosynka.players.models import Player

_ENTRIES_AT_ONCE = 1_500


def games_to_pack(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(ended_at__lt=now - PACKED_AFTER, log_length__gt=0, packed_log=None)


def orphaned_logs() -> QuerySet[PackedLog]:
    """The packed logs of games that an older release has deleted."""
    return PackedLog.objects.filter(~Exists(Game.objects.filter(pk=OuterRef("pk")))).only("pk")


def pack_logs(games: QuerySet[Game]) -> int:
    """Pack these games' logs, and count them. Call it outside any transaction.

    A damaged log is left as it is, for `verify_games` to report. A game whose player is busy is
    left for the next run.
    """
    batches = batches_by_log_length(games.only("log_length"), _ENTRIES_AT_ONCE)
    return sum(_pack({game.id: game.log_length for game in batch}) for batch in batches)


def _pack(log_lengths: dict[UUID, int]) -> int:
    # An ended game's log never changes, so it is read and compressed before anything is locked.
    logs = {
        game_id: PackedLog(game_id=game_id, data=pack_log(entries))
        for game_id, entries in stored_logs(list(log_lengths)).items()
        if [entry.seq for entry in entries] == list(range(1, log_lengths[game_id] + 1))
    }
    # One transaction, so that every reader finds the log whole in one form or the other.
    with short_transaction():
        games = Game.objects.filter(pk__in=list(logs), packed_log=None)
        # Deleting a game takes its player's lock too. Query again once it is held.
        players = lock_unused(Player.objects.filter(pk__in=games.values("player")).only("pk"))
        ids = list(games.filter(player__in=players).values_list("id", flat=True))
        PackedLog.objects.bulk_create([logs[game_id] for game_id in ids])
        Move.objects.filter(game__in=ids).delete()
    return len(ids)
