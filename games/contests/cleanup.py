"""Deleting old contests. `kosynka cleanup` removes the closed ones that have no entrant left."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from games.contests.models import Contest, Entrant
from games.contests.services.rulings import close_contest
from games.contests.services.terms import delete_with_deals
from games.services.deletion import delete_games
from kosynka.ops.cleanup import CleanupTask
from kosynka.players.models import Player


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    entrants = Entrant.objects.filter(contest=OuterRef("pk"), player__isnull=False)
    deserted = Contest.objects.filter(~Exists(entrants), ends_at__lt=now - age)
    return [CleanupTask("contests with no players", deserted, _remove, atomic=False)]


def organises_open_contest(now: datetime) -> Exists:
    """A guest who has never played stays while a contest of theirs needs its organiser."""
    return Exists(Contest.objects.filter(organiser=OuterRef("pk"), ends_at__gt=now))


def delete_contest(contest: Contest) -> None:
    """Delete any contest, with the games played in it. Call it outside any transaction."""
    close_contest(contest)
    game_ids = defaultdict(list)
    for player_id, game_id in contest.games.values_list("player", "id"):
        game_ids[player_id].append(game_id)
    for player in Player.everyone.filter(id__in=game_ids):
        delete_games(player, game_ids[player.pk])
    delete_with_deals(contest)


def _remove(contests: QuerySet[Contest]) -> int:
    deserted = list(contests)
    for contest in deserted:
        delete_contest(contest)
    return len(deserted)
