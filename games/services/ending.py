"""Ending a game, whatever the cause, and disqualifying one."""

from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from prometheus_client import Counter

from games import signals
from games.clock import current_time
from games.models import Game, Kind, Move, Status, Unranked
from games.rules import winning_score
from games.services.judging import judge_due
from kosynka import sql
from kosynka.http.metrics import REGISTRY
from kosynka.ops.batches import short_transaction
from kosynka.ops.follow_ups import gathering_follow_ups
from kosynka.players.locking import lock_player
from kosynka.players.models import Player

GAMES_ENDED = Counter(
    "kosynka_games_ended", "Played games that have ended.", ["status", "draw"], registry=REGISTRY
)

_MICROSECOND = timedelta(microseconds=1)
_SAME_CLOSE = timedelta(milliseconds=1)  # a contest's rounds all end within this of its close
_RATED_IDLE_TIME = timedelta(days=1)
# Statistics and lists call `settle_games` on every request. This check usually spares its queries.
_MAY_NEED_SETTLING = """
    SELECT 1 FROM games_game WHERE player_id = %(player)s AND status = 'active' AND is_contest
    UNION ALL SELECT 1 FROM games_game WHERE player_id = %(player)s AND awaits_judging
    LIMIT 1"""


def end_game(game: Game, status: Status, now: datetime) -> None:
    """End an active game. The caller holds the player's lock."""
    # Streaks follow the order of the endings, so it must hold even if the clock steps back.
    ended_at = max(now, game.started_at or game.created_at)
    if game.started_at and (latest := _latest_ending(game.player_id)):
        ended_at = max(ended_at, latest + _MICROSECOND)
    _end(game, status, now, ended_at)


def abandon_at_close(game: Game) -> None:
    """End an overdue game as it stood when its contest closed. The caller holds the lock."""
    assert game.deal.closes_at
    closed_at = ended_at = max(game.deal.closes_at, game.created_at)
    latest = _latest_ending(game.player_id)
    if latest and closed_at <= latest < closed_at + _SAME_CLOSE:
        ended_at = latest + _MICROSECOND  # keeps the order among this contest's rounds
    _end(game, Status.ABANDONED, closed_at, ended_at)


def overdue_games(now: datetime) -> QuerySet[Game]:
    """`Game.is_overdue` as a query."""
    closed = Q(deal__closes_at__lte=now) | Q(deal__is_closed=True)
    return Game.objects.filter(closed, is_contest=True, status=Status.ACTIVE)


def idle_rated_games(now: datetime) -> QuerySet[Game]:
    """Rated games with no move for a day. Left active, they would never count as losses."""
    since = now - _RATED_IDLE_TIME
    moved = Move.objects.filter(game=OuterRef("pk"), seq=OuterRef("log_length"), at__gt=since)
    active = Game.objects.filter(awaits_judging=True, rated=True, status=Status.ACTIVE)
    return active.filter(~Exists(moved), created_at__lte=since)


def abandon_idle(idle: QuerySet[Game]) -> int:
    """Abandon these `idle_rated_games`. Returns how many."""
    return _end_each(idle, lambda game: end_game(game, Status.ABANDONED, current_time()))


def settle_games(player: Player) -> None:
    """Abandon the player's rounds in closed contests, and judge their games that are due.

    No background job does so, so whatever reads a player's games or statistics calls this first.
    Call it outside any transaction.
    """
    if sql.run(_MAY_NEED_SETTLING, {"player": player.pk}):
        settle(overdue_games(current_time()).filter(player=player))
        judge_due(Game.objects.filter(player=player))


def settle(overdue: QuerySet[Game]) -> int:
    """Abandon these `overdue_games`. Returns how many."""
    return _end_each(overdue.order_by("deal__closes_at"), abandon_at_close)


@transaction.atomic
def set_disqualified(game: Game, disqualified: bool) -> bool:
    """Disqualify a game, or restore it. Returns whether that changed anything."""
    lock_player(game.player)
    game.refresh_from_db()
    if game.disqualified == disqualified:
        return False
    game.disqualified = disqualified
    game.save(update_fields=["disqualified"])
    signals.disqualification_changed.send(Game, game=game)
    return True


# Several games may each ask for a recount of the same player. It is then done once.
@gathering_follow_ups()
def _end_each(games: QuerySet[Game], end: Callable[[Game], None]) -> int:
    """End each game in a transaction of its own, if it still matches once its player is locked."""
    ended = 0
    for game_id, player_id in list(games.values_list("id", "player")):
        with short_transaction():
            player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
            game = games.select_related("deal").filter(pk=game_id, player=player_id).first()
            if player and game:
                end(game)
                ended += 1
    return ended


def _latest_ending(player_id: UUID) -> datetime | None:
    ended = Game.objects.filter(player=player_id, ended_at__isnull=False)
    return ended.order_by("-ended_at").values_list("ended_at", flat=True).first()


def _end(game: Game, status: Status, now: datetime, ended_at: datetime) -> None:
    game.plausible = game.is_plausible(now)
    game.clock = game.clock.stopped(now)
    game.status, game.ended_at, game.hint_plan = status, ended_at, ""
    if status is Status.ABANDONED:
        game.version += 1  # a winning move has raised the version already
    else:
        game.too_fast = settings.KOSYNKA_STRICT_RANKING and game.is_played_too_fast(now)
        if game.score is not None:
            game.score = winning_score(game.score, game.elapsed_ms // 1000, game.rules)
        if game.kind == Kind.DAILY and not game.deal.is_secret(ended_at):
            game.forfeit = game.forfeit or Unranked.KNOWN_DEAL  # its deck is public by now
    game.save()
    if game.started_at:
        signals.game_ended.send(Game, game=game)
        transaction.on_commit(GAMES_ENDED.labels(game.status, game.draw).inc)
