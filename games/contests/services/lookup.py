"""Finding contests and their games."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.api.codes import GameCode
from games.contests.models import Contest, Entrant
from games.contests.services.rulings import close_if_due
from games.models import Game
from kosynka import sql
from kosynka.http.problems import Code, Problem
from kosynka.players.applications.groups import group_players
from kosynka.players.callers import Caller
from kosynka.players.models import Player


def find_contest(world: UUID | None, contest_id: UUID) -> Contest:
    contest = sql.first(Contest, "WHERE id = %s", [contest_id])
    if contest is None or contest.application_id != world:
        raise Problem(Code.NOT_FOUND, _("There is no such contest."))
    close_if_due(contest)
    return contest


def organised_by(caller: Caller) -> QuerySet[Contest]:
    if caller.player:
        return Contest.objects.filter(organiser=caller.player)
    return Contest.objects.filter(application=caller.world, by_application=True)


def check_organiser(caller: Caller, contest: Contest) -> None:
    if not organised_by(caller).filter(id=contest.id).exists():
        raise Problem(Code.FORBIDDEN, _("Only the contest’s organiser can do that."))


def contests_of(caller: Caller, group: str | None = None) -> QuerySet[Contest]:
    """Those that the caller organised or entered, or else the group's."""
    if group:
        group_players(caller, group)
        return Contest.objects.filter(application=caller.world, group=group)
    if caller.player is None:
        return organised_by(caller)
    entered = Entrant.objects.filter(player=caller.player).values("contest")
    return Contest.objects.filter(id__in=entered.union(organised_by(caller).values("id")))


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


def replayed_game(contest: Contest, game_id: UUID) -> Game:
    """Any entrant's game, once its cards are no secret."""
    if not contest.is_closed:
        message = _("A contest’s cards stay secret until it has closed.")
        raise Problem(GameCode.CONTEST_IN_PROGRESS, message)
    played = Q(deal__contest_id=contest.id) | Q(id=contest.game_id)
    games = Game.objects.select_related("deal").filter(played, player__deleted_at=None)
    if game := games.filter(id=game_id).first():
        return game
    raise Problem(Code.NOT_FOUND, _("This contest has no such game."))
