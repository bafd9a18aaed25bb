"""Finding contests and their games."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest
from games.contests.services.rulings import close_if_due
from games.models import Game
from kosynka import sql
from kosynka.errors import ForbiddenError, NotFoundError, ServiceError
from kosynka.players.applications.groups import group_players
from kosynka.players.callers import Caller
from kosynka.players.models import Player


class ContestInProgressError(ServiceError):
    """Its games cannot be replayed until it has closed."""


def find_contest(world: UUID | None, contest_id: UUID) -> Contest:
    contest = sql.first(Contest, "WHERE id = %s", [contest_id])
    if contest is None or contest.application_id != world:
        raise NotFoundError(_("There is no such contest."))
    close_if_due(contest)
    return contest


def organised_by(caller: Caller) -> QuerySet[Contest]:
    if caller.player:
        return Contest.objects.filter(organiser=caller.player)
    return Contest.objects.filter(application=caller.world, by_application=True)


def find_own_contest(caller: Caller, contest_id: UUID) -> Contest:
    contest = find_contest(caller.world, contest_id)
    if not organised_by(caller).filter(id=contest.id).exists():
        raise ForbiddenError(_("Only the contest’s organiser can do that."))
    return contest


def contests_of(
    caller: Caller, group: str | None = None, *, invited: bool = False
) -> QuerySet[Contest]:
    """Those that the caller organised or entered, unless `group` or `invited` selects others."""
    if group or invited:
        contests = Contest.objects.filter(application=caller.world)
        if group:
            group_players(caller, group)
            contests = contests.filter(group=group)
        return not_closed(contests).filter(_invites(caller.player)) if invited else contests
    return contests_of_player(caller.player) if caller.player else organised_by(caller)


def contests_of_player(player: Player) -> QuerySet[Contest]:
    entered = player.entries.values("contest")
    return Contest.objects.filter(id__in=entered.union(player.contests.values("id")))


def not_closed(contests: QuerySet[Contest]) -> QuerySet[Contest]:
    return contests.filter(is_closed=False, ends_at__gt=current_time())


def names_player(player: Player) -> Q:
    """A search in the text of the JSON list, because SQLite has no `contains` lookup for JSON."""
    return Q(players__icontains=str(player.pk))


def _invites(player: Player | None) -> Q:
    if player is None:
        return Q(listed=True)
    return Q(listed=True) | Q(group__in=player.memberships.values("group")) | names_player(player)


def games_by_round(
    player: Player | None, contests: Sequence[Contest]
) -> dict[UUID, list[UUID | None]]:
    """For each contest, the id of the player's game in each round."""
    found: dict[UUID, list[UUID | None]] = {each.id: [None] * each.rounds for each in contests}
    if player is None:
        return found
    games = player.games.filter(is_contest=True, deal__contest_id__in=list(found))
    for contest_id, number, game_id in games.values_list("deal__contest_id", "deal__round", "id"):
        assert contest_id is not None
        assert number is not None
        found[contest_id][number - 1] = game_id
    for contest in contests:
        if contest.is_challenge and contest.organiser_id == player.pk:
            found[contest.id] = [contest.game_id]
    return found


def game_to_replay(contest: Contest, game_id: UUID) -> Game:
    """Any entrant's game, once the contest has closed."""
    if not contest.is_closed:
        message = _("A contest’s cards stay secret until it has closed.")
        raise ContestInProgressError(message)
    games = contest.all_games.select_related("deal").filter(player__deleted_at=None)
    if game := games.filter(id=game_id).first():
        return game
    raise NotFoundError(_("This contest has no such game."))
