"""Recounting a player's totals, standings and foresight, with the code that counts them live.

A long history is read with no lock held and corrected in short transactions, so the player can go
on playing. A `Recount` row exists until that is done, so `kosynka cleanup` can resume it.
"""

from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet, prefetch_related_objects

from games.models import Game, Kind
from kosynka.ops.batches import short_transaction
from kosynka.ops.cleanup import CleanupTask
from kosynka.ops.follow_ups import follow_up
from kosynka.players.days import world_day, world_zone
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Player
from stats import standings
from stats.foresight import count_foresight, update_foresight
from stats.leaderboards import Leaderboard
from stats.models import ALL_TIME, Recount, Standing, Totals
from stats.standings import Results
from stats.totals import ALL_MODES, PlayerTotals, ended_after, ended_games, totals_of

SHORT_HISTORY = 30  # games; these are recounted in the transaction that asks for it
_GAMES_AT_ONCE = 500
_PLAYERS_AT_ONCE = 100
_LONGEST_PERIOD = timedelta(days=31)

_FIGURES = [each.attname for each in Totals._meta.concrete_fields if not each.primary_key]


class RunningCount:
    """A player's statistics in memory, for the games that have been read so far."""

    def __init__(self, player: Player, without: Collection[UUID] = ()) -> None:
        self.player, self.totals, self.results = player, PlayerTotals(player.id), Results()
        self._zone = world_zone(player.application_id)
        self._games = ended_games(player.id).exclude(id__in=without)
        self._unread, self._has_reached_the_end = self._games, False

    def read_more(self) -> date | None:
        """Count some more games. Returns the day reached, or None once all are counted."""
        games = list(self._unread[:_GAMES_AT_ONCE])
        prefetch_related_objects([game for game in games if game.kind == Kind.DAILY], "deal")
        for game in games:
            self.totals.add_game(game)
            self.totals.add_rated_game(game)
            if standings.is_listed(self.player):
                standings.add_game(self.results, game, self.player.application_id, self._zone)
        if games:
            self._unread = ended_after(self._games, games[-1])
        if len(games) == _GAMES_AT_ONCE and games[-1].ended_at:
            return world_day(games[-1].ended_at, self._zone)
        self._has_reached_the_end = True
        return None

    def catch_up(self) -> None:
        """Count the games that have ended since reading finished."""
        while self._has_reached_the_end and self.read_more():
            pass

    def wrong_standings(self) -> Iterator[list[Leaderboard]]:
        """Read all games, and yield the leaderboards that disagree, a few at a time.

        Periods that are over are compared and dropped along the way, which bounds the memory used.
        """
        since = after_all_time = ALL_TIME + timedelta(days=1)
        while day := self.read_more():
            before = max(since, day - _LONGEST_PERIOD)
            yield from self._wrong(since, before)
            kept = [each for each in self.results if each.start is None or each.start >= before]
            since, self.results = before, {each: self.results[each] for each in kept}
        yield from self._wrong(ALL_TIME, after_all_time)
        yield from self._wrong(since, date.max)

    def has_wrong_totals(self) -> bool:
        return _figures(totals_of(self.player.id)) != _figures(self.totals)

    def write_totals(self) -> None:
        if self.has_wrong_totals():
            Totals.objects.filter(player=self.player).delete()
            Totals.objects.bulk_create(self.totals.values())

    def _wrong(self, since: date, before: date) -> Iterator[list[Leaderboard]]:
        """`wrong_standings`, among the leaderboards that start within these days."""
        stored = standings.stored_results(self.player.id, since, before)
        counted = [each for each in self.results if since <= (each.start or ALL_TIME) < before]
        wrong = [each for each in {*stored, *counted} if stored.get(each) != self.results.get(each)]
        for at in range(0, len(wrong), standings.ROWS_AT_ONCE):
            yield wrong[at : at + standings.ROWS_AT_ONCE]


def request_recount(player_id: UUID, without: Collection[UUID] = ()) -> None:
    """Recount now if that is quick, or else after the commit. The caller holds the player's lock.

    `without` are games that this transaction is about to delete.
    """
    player = Player.everyone.get(id=player_id)
    if totals_of(player_id)[ALL_MODES].played > SHORT_HISTORY:
        if not standings.is_listed(player):
            standings.remove_standings(player, only_current=True)
        _recount_after_commit(player_id)
        return
    Recount.objects.filter(player=player).delete()  # stop one that is under way
    count = RunningCount(player, without)
    while count.read_more():
        pass
    count.write_totals()
    update_foresight(player_id, without)
    # In a single call, because a transaction may update the tally only once.
    differing = standings.stored_results(player_id).items() ^ count.results.items()
    standings.set_results(player_id, {each for each, _ in differing}, count.results)


def restart_recount(player_id: UUID) -> None:
    """If a recount is under way, start it again: a game that it may have read has changed."""
    if Recount.objects.filter(player=player_id).exists():
        _recount_after_commit(player_id)


def recount(player_id: UUID) -> None:
    """Correct the player's statistics. This stops if another recount starts meanwhile."""
    with transaction.atomic():
        if (player := lock_even_if_deleted(player_id)) is None:
            return
        claim = Recount.objects.filter(player=player, claim=_claim(player_id))
    count = RunningCount(player)
    for wrong in count.wrong_standings():
        with short_transaction():
            if not (lock_even_if_deleted(player_id) and claim.exists()):
                return
            count.catch_up()
            standings.set_results(player_id, wrong, count.results)
    with short_transaction():
        if lock_even_if_deleted(player_id) and claim.delete()[0]:
            count.catch_up()
            count.write_totals()
            update_foresight(player_id)


def looks_wrong(player: Player) -> bool:
    """Whether a recount is needed. With no lock held, a game ending now may give a false yes."""
    if (player.judged_games, player.foresight_odds) != count_foresight(player.id):
        return True
    count = RunningCount(player)
    return any(count.wrong_standings()) or count.has_wrong_totals()


def rebuild_players() -> Iterator[bool]:
    """Repair totals and standings. Yields, for each player, whether any looked wrong."""
    players = Player.objects.order_by("id")
    batch = list(players[:_PLAYERS_AT_ONCE])
    while batch:
        ids = [player.id for player in batch]
        active = {  # most guests have no rows at all, and are skipped
            player_id
            for model in (Game, Totals, Standing)
            for player_id in model._default_manager.filter(player__in=ids)
            .values_list("player", flat=True)
            .distinct()
        }
        for player in batch:
            if wrong := (player.id in active or player.judged_games > 0) and looks_wrong(player):
                recount(player.id)
            yield wrong
        batch = list(players.filter(id__gt=ids[-1])[:_PLAYERS_AT_ONCE])


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    recounts = Recount.objects.all()
    return [CleanupTask("interrupted recounts", recounts, _resume, atomic=False, finishes=True)]


def _resume(recounts: QuerySet[Recount]) -> int:
    players = list(recounts.values_list("player", flat=True))
    for player_id in players:
        recount(player_id)
    return len(players)


def _recount_after_commit(player_id: UUID) -> None:
    _claim(player_id)
    follow_up(recount, player_id)


def _claim(player_id: UUID) -> UUID:
    claim = uuid4()
    Recount.objects.update_or_create(player_id=player_id, defaults={"claim": claim})
    return claim


def _figures(totals: PlayerTotals) -> set[tuple[object, ...]]:
    return {tuple(getattr(row, name) for name in _FIGURES) for row in totals.values()}
