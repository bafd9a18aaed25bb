"""Adding up a player's evidence of foresight. It is stored on their row, under their lock.

Games are added in the order in which they started, which cannot depend on how they went. The order
of judging can, because people finish their lucky games and leave the others in play. So a game that
has yet to be judged holds its place with evidence 0, the least that it could get. The odds are
then never higher than they will be once it is judged: they only grow, and their bound holds.
"""

from collections.abc import Collection, Iterable
from itertools import accumulate
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Game
from games.solver.foresight import Foresight
from kosynka.players.models import Player


def foresight_games(player_id: UUID) -> QuerySet[Game]:
    """The games that count towards the player's foresight, in order, judged yet or not."""
    waiting = Q(awaits_judging=True, rated=False, started_at__isnull=False)
    games = Game.objects.filter(waiting | Q(evidence__isnull=False))
    return games.filter(player=player_id, is_merged=False).order_by("started_at", "deal_id")


def running_foresight(evidence: Iterable[float | None]) -> list[Foresight]:
    """The foresight before any of these games, and then after each."""
    return list(accumulate((each or 0 for each in evidence), Foresight.after, initial=Foresight()))


def count_foresight(player_id: UUID, without: Collection[UUID] = ()) -> tuple[int, float]:
    """The number of judged games, and the odds."""
    games = foresight_games(player_id).exclude(id__in=without)
    evidence = list(games.values_list("evidence", flat=True))
    return len(evidence) - evidence.count(None), running_foresight(evidence)[-1].odds


def update_foresight(player_id: UUID, without: Collection[UUID] = ()) -> None:
    """`without` are games that this transaction is about to delete."""
    games, odds = count_foresight(player_id, without)
    Player.everyone.filter(id=player_id).update(judged_games=games, foresight_odds=odds)
