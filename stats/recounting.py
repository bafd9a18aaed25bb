"""Remaking players' totals and standings from their games, with the code that counts them live."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction

from games.models import Game, Status
from kosynka.players.models import Player
from stats.models import ALL_DRAWS, Standing, Totals
from stats.standings import Marks, count_win, read_marks, write_marks
from stats.totals import count_game

_FIGURES = [each.attname for each in Totals._meta.concrete_fields if not each.primary_key]
_COUNTED = (
    *("player_id", "draw", "kind", "status", "ended_at", "forfeit", "disqualified"),
    *("moves", "undos", "hints", "elapsed_ms", "plausible"),
)


@dataclass
class Statistics:
    """All that is kept for some players."""

    totals: dict[tuple[UUID, int], Totals] = field(default_factory=dict)  # by player and draw
    marks: Marks = field(default_factory=dict)

    def players_unlike(self, other: "Statistics") -> set[UUID]:
        differences = (self._figures() ^ other._figures()) | (
            self.marks.items() ^ other.marks.items()
        )
        return {player for (player, _), _ in differences}

    def _figures(self) -> set[tuple[tuple[UUID, int], Any]]:
        return {
            (place, tuple(getattr(row, name) for name in _FIGURES))
            for place, row in self.totals.items()
        }


def stored_statistics(players: Collection[UUID]) -> Statistics:
    return Statistics(
        {(row.player_id, row.draw): row for row in Totals.objects.filter(player__in=players)},
        read_marks(Standing.objects.filter(player__in=players)),
    )


def counted_statistics(players: Collection[UUID]) -> Statistics:
    counted = Statistics()
    banned = set(Player.objects.filter(id__in=players, is_banned=True).values_list("id", flat=True))
    ended = Game.objects.filter(player__in=players, started_at__isnull=False).exclude(
        status=Status.ACTIVE
    )
    # Streaks need the order in which the games ended. Within one instant, the order of dealing.
    for game in ended.only(*_COUNTED).order_by("ended_at", "created_at", "deal_id").iterator():
        for draw in (ALL_DRAWS, game.draw):
            if (game.player_id, draw) not in counted.totals:
                counted.totals[game.player_id, draw] = Totals(player_id=game.player_id, draw=draw)
            count_game(counted.totals[game.player_id, draw], game)
        if game.player_id not in banned:
            count_win(counted.marks, game)
    return counted


@transaction.atomic
def recount_players(players: Collection[UUID]) -> int:
    """Lock these players and put their statistics right. Returns how many had any wrong."""
    # In order of id, so that two recounts cannot deadlock.
    locked = Player.objects.filter(id__in=players).order_by("id").select_for_update(no_key=True)
    players = list(locked.values_list("id", flat=True))
    stored, counted = stored_statistics(players), counted_statistics(players)
    wrong = stored.players_unlike(counted)
    if wrong:
        Totals.objects.filter(player__in=wrong).delete()
        Totals.objects.bulk_create(row for row in counted.totals.values() if row.player_id in wrong)
        write_marks(stored.marks, counted.marks)
    return len(wrong)
