"""Adding up a player's evidence of foresight. It is stored on their row, under their lock.

Games are added in the order in which they were dealt, because that order cannot depend on how they
went. The order of judging can: people finish their lucky games first.
"""

from collections.abc import Collection
from functools import reduce
from uuid import UUID

from django.db.models import QuerySet

from games.models import Game
from games.solver.foresight import Foresight
from kosynka.players.models import Player


def judged_games(player_id: UUID) -> QuerySet[Game]:
    """The games that count towards the player's foresight, in order."""
    games = Game.objects.filter(player=player_id, evidence__isnull=False, is_merged=False)
    return games.order_by("created_at", "id")


def stored_foresight(player: Player) -> Foresight:
    return Foresight(player.judged_games, player.foresight_running, player.foresight_odds)


def count_foresight(player_id: UUID, without: Collection[UUID] = ()) -> Foresight:
    games = judged_games(player_id).exclude(id__in=without)
    evidence = [each for each in games.values_list("evidence", flat=True) if each is not None]
    return reduce(Foresight.after, evidence, Foresight())


def record_foresight(game: Game, player: Player) -> None:
    """Add a game that has just been judged."""
    if game.evidence is None or game.is_merged:
        return
    if judged_games(player.id).filter(created_at__gte=game.created_at).exclude(id=game.id).exists():
        store_foresight(player.id, count_foresight(player.id))
    else:
        store_foresight(player.id, stored_foresight(player).after(game.evidence))


def store_foresight(player_id: UUID, foresight: Foresight) -> None:
    games, running, odds = foresight
    Player.everyone.filter(id=player_id).update(
        judged_games=games, foresight_running=running, foresight_odds=odds
    )
