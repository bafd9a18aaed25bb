"""Storing a rated game's luck, and the evidence of foresight in a daily game or a round.

Whether a game will be judged is decided when it is dealt, so it cannot depend on the result. The
work takes about 20 ms, so it is done after the game's ending has been committed, under no lock.
If that is cut off, `settle_games` or `kosynka cleanup` does it later.
"""

import logging
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet

from games import signals
from games.clock import current_time
from games.models import Deal, Entry, Game, Kind, Status, secret_deals
from games.rules import Step
from games.services.log import entries_of
from games.solver.foresight import game_evidence
from games.solver.verdicts import Luck, TurnUp
from kosynka.players.locking import lock_even_if_deleted

logger = logging.getLogger(__name__)


def is_judged_for_foresight(deal: Deal) -> bool:
    """Whether a first attempt at this deal is judged for foresight, unless it is a challenge's.

    The method needs no pass limit, and a deck that nobody chose, by difficulty or otherwise.
    """
    is_shared = deal.date is not None or deal.contest_id is not None
    return is_shared and not deal.difficulty and deal.passes is None


def due_games(games: QuerySet[Game], now: datetime) -> QuerySet[Game]:
    """Those that wait to be judged, and have ended or were left in play past their deal's day."""
    left_in_play = Q(kind=Kind.DAILY) & ~secret_deals(now, "deal__")
    waiting = games.filter(awaits_judging=True, player__deleted_at=None)
    return waiting.filter(~Q(status=Status.ACTIVE) | left_in_play)


def judge_due(games: QuerySet[Game]) -> int:
    """Judge those of `games` that are due, and count them. Call it outside any transaction."""
    due = due_games(games, current_time()).select_related("deal").order_by("created_at", "id")
    ids = list(due.values_list("id", flat=True))
    return sum(_judge(game) for game_id in ids for game in due.filter(id=game_id))


def judge_if_ended(game: Game | None) -> None:
    """Call this after a transaction that may have ended `game`. It updates the instance too."""
    if game and game.awaits_judging and not game.is_active:
        _judge(game)


def luck_of(game: Game, entries: Iterable[Entry], line: Sequence[Step] | None = None) -> Luck:
    """`line`, the line of play, is needed only for `TurnUp.at`."""
    from games.solver.luck import judge  # imported late, because Numba is slow to load

    return judge(game.deal.cards, game.rules, [entry.step for entry in entries], line=line)


def turn_ups(game: Game) -> tuple[TurnUp, ...]:
    """The turn-ups behind a game's `evidence`: those made while its deal was secret."""
    day_end = game.deal.day_end  # a round takes no move after its close
    entries = [entry for entry in entries_of(game) if day_end is None or entry.at < day_end]
    return luck_of(game, entries).turn_ups


def _judge(game: Game) -> bool:
    try:
        return _store(game, *_measure(game))
    except Exception:  # the ending has been committed, so its request must not be reported failed
        logger.exception("Game %s could not be judged. `kosynka cleanup` will try again.", game.id)
        return False


def _measure(game: Game) -> tuple[float | None, float | None]:
    """The game's luck and its evidence. A daily game that did not start on its day has neither."""
    if game.rated:
        return luck_of(game, entries_of(game)).total, None
    day_end = game.deal.day_end
    if game.started_at is None or (day_end and game.started_at >= day_end):
        return None, None
    return None, game_evidence(turn_ups(game), game.draw, winnable=game.kind != Kind.RANDOM)


@transaction.atomic
def _store(seen: Game, luck: float | None, evidence: float | None) -> bool:
    player = lock_even_if_deleted(seen.player_id)
    unchanged = Game.objects.filter(pk=seen.pk, player=seen.player_id, log_length=seen.log_length)
    game = unchanged.select_related("deal").first()
    if game is None or player is None or player.deleted_at:
        return False
    is_first = game.awaits_judging  # another request may have judged it meanwhile
    if is_first:
        game.awaits_judging, game.luck, game.evidence = False, luck, evidence
        game.judged_at = None if luck is None and evidence is None else current_time()
        game.save(update_fields=["awaits_judging", "luck", "evidence", "judged_at"])
        if game.judged_at:
            game.player = player
            signals.game_judged.send(Game, game=game)
    seen.awaits_judging, seen.luck = False, game.luck
    return is_first
