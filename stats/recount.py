"""Remaking a player's totals and standings from their games, with the code that counts them live.

A long history is read with no lock held and put right in short transactions, while the player
plays on. A `Recount` row stands until that is done, so `kosynka cleanup` can take it up again.
"""

from collections.abc import Collection, Iterator
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from games.models import Game
from kosynka.http.paging import after
from kosynka.ops.batches import short_transaction
from kosynka.ops.follow_ups import follow_up
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Player
from stats import standings
from stats.leaderboards import Leaderboard
from stats.models import ALL_TIME, Recount, Totals
from stats.standings import Marks
from stats.totals import ALL_MODES, PlayerTotals, totals_of

SHORT_HISTORY = 30  # games; these are recounted in the transaction that asks for it
_GAMES_AT_ONCE = 500
_LONGEST_PERIOD = timedelta(days=31)

# Streaks need the order in which the games ended. Within one instant, the order of dealing.
_ORDER = ("ended_at", "created_at", "deal_id", "id")
_FIGURES = [each.attname for each in Totals._meta.concrete_fields if not each.primary_key]


class Count:
    """A player's statistics, as far as their games have been read."""

    def __init__(self, player: Player, without: Collection[UUID] = ()) -> None:
        self.player, self.totals, self.marks = player, PlayerTotals(player.id), Marks()
        ended = Game.objects.filter(player=player, started_at__isnull=False, ended_at__isnull=False)
        self._games = ended.exclude(id__in=without).order_by(*_ORDER)
        self._unread, self._has_reached_the_end = self._games, False

    def read_on(self) -> date | None:
        """Count some more games. Returns the day reached, or None once all are counted."""
        games = list(self._unread[:_GAMES_AT_ONCE])
        for game in games:
            self.totals.count(game)
            if standings.is_listed(self.player):
                standings.count_marks(self.marks, game, self.player.application_id)
        if games:
            last = [getattr(games[-1], name) for name in _ORDER]
            # The plain bound lets the index of endings skip what has been read.
            self._unread = self._games.filter(after(_ORDER, last), ended_at__gte=last[0])
        if len(games) == _GAMES_AT_ONCE and games[-1].ended_at:
            return games[-1].ended_at.date()
        self._has_reached_the_end = True
        return None

    def catch_up(self) -> None:
        """Count what has ended since the last game was read. Earlier periods cannot change."""
        while self._has_reached_the_end and self.read_on():
            pass

    def wrong_standings(self) -> Iterator[list[Leaderboard]]:
        """Read all games, and yield the leaderboards that disagree, a few at a time.

        Periods that are over are compared and forgotten on the way, so memory stays level.
        """
        since = first = ALL_TIME + timedelta(days=1)
        while day := self.read_on():
            before = max(since, day - _LONGEST_PERIOD)
            yield from self._wrong(since, before)
            kept = [each for each in self.marks if each.start is None or each.start >= before]
            since, self.marks = before, {each: self.marks[each] for each in kept}
        yield from self._wrong(ALL_TIME, first)
        yield from self._wrong(since, date.max)

    def has_wrong_totals(self) -> bool:
        return _figures(totals_of(self.player.id)) != _figures(self.totals)

    def write_totals(self) -> None:
        if self.has_wrong_totals():
            Totals.objects.filter(player=self.player).delete()
            Totals.objects.bulk_create(self.totals.values())

    def _wrong(self, since: date, before: date) -> Iterator[list[Leaderboard]]:
        stored = standings.stored_marks(self.player.id, since, before)
        counted = [each for each in self.marks if since <= (each.start or ALL_TIME) < before]
        wrong = [each for each in {*stored, *counted} if stored.get(each) != self.marks.get(each)]
        for at in range(0, len(wrong), standings.ROWS_AT_ONCE):
            yield wrong[at : at + standings.ROWS_AT_ONCE]


def request_recount(player_id: UUID, without: Collection[UUID] = ()) -> None:
    """Recount now if that is quick, or else after the commit. The caller holds the player's lock.

    `without` are games that this transaction is about to delete.
    """
    player = Player.everyone.get(id=player_id)
    if totals_of(player_id)[ALL_MODES].played > SHORT_HISTORY:
        if not standings.is_listed(player):
            standings.withdraw(player_id, timezone.now().date())
        _claim(player)
        follow_up(recount, player_id)
        return
    Recount.objects.filter(player=player).delete()  # one that is under way has old figures
    count = Count(player, without)
    while count.read_on():
        pass
    count.write_totals()
    # In one piece, since a transaction takes the tally once.
    wrong = {each for each, _ in standings.stored_marks(player_id).items() ^ count.marks.items()}
    standings.set_marks(player_id, wrong, count.marks)


def recount(player_id: UUID) -> None:
    """Put the player's statistics right. A recount that starts later takes over from this one."""
    with transaction.atomic():
        if (player := lock_even_if_deleted(player_id)) is None:
            return
        claim = Recount.objects.filter(player=player, claim=_claim(player))
    count = Count(player)
    for wrong in count.wrong_standings():
        with short_transaction():
            if not (lock_even_if_deleted(player_id) and claim.exists()):
                return
            count.catch_up()
            standings.set_marks(player_id, wrong, count.marks)
    with short_transaction():
        if lock_even_if_deleted(player_id) and claim.delete()[0]:
            count.catch_up()
            count.write_totals()


def looks_wrong(player: Player) -> bool:
    """Takes no lock, so a game that ends meanwhile may raise a false alarm."""
    count = Count(player)
    return any(count.wrong_standings()) or count.has_wrong_totals()


def _claim(player: Player) -> UUID:
    return Recount.objects.update_or_create(player=player, defaults={"claim": uuid4()})[0].claim


def _figures(totals: PlayerTotals) -> set[tuple[object, ...]]:
    return {tuple(getattr(row, name) for name in _FIGURES) for row in totals.values()}
