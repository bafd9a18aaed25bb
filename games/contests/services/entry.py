"""Entering a contest. A player is dealt each round only once."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import MAX_ENTRANTS, Contest, ContestStatus, Entrant
from games.contests.services.rulings import lock_contest
from games.models import Game
from games.services.allowance import pay_for_deal
from games.services.dealing import fresh_game
from games.services.ending import settle_games
from games.signals import round_played
from kosynka.errors import ForbiddenError, InvalidError, ServiceError
from kosynka.players.applications.groups import is_member
from kosynka.players.locking import lock_player
from kosynka.players.models import Player


class ContestNotOpenError(ServiceError):
    """It has not started yet, or it has closed."""


class ContestFullError(ServiceError):
    """It has `MAX_ENTRANTS` already."""


def deal_round(player: Player, contest: Contest, number: int | None) -> tuple[Game, bool]:
    """Returns the player's game in that round, and whether it is new."""
    if number is None and contest.rounds == 1:
        number = 1
    if number is None or not 1 <= number <= contest.rounds:
        message = _("This contest’s rounds go from 1 to %d.") % contest.rounds
        raise InvalidError("round", message)
    if contest.is_challenge and contest.organiser_id == player.pk:
        if contest.game is None:
            raise ForbiddenError(_("You have played this deal already."))
        return contest.game, False
    settle_games(player)
    with transaction.atomic():
        lock_contest(contest)
        lock_player(player)
        deal, now = contest.deals.get(round=number), current_time()
        if dealt := player.games.select_related("deal").filter(is_contest=True, deal=deal).first():
            return dealt, False
        _check_open(contest.status(now))
        if not contest.entrants.filter(player=player).exists():
            _enter(player, contest)
        game = fresh_game(player, deal, f"round{deal.pk}", now)
        game.awaits_judging &= not contest.is_challenge  # someone chose a challenge's deck
        pay_for_deal(game)
        game.save(force_insert=True)
        round_played.send(Game, game=game)
    return game, True


def _check_open(status: ContestStatus) -> None:
    if status is ContestStatus.UPCOMING:
        raise ContestNotOpenError(_("This contest has not started yet."))
    if status is ContestStatus.CLOSED:
        raise ContestNotOpenError(_("This contest has closed."))


def _enter(player: Player, contest: Contest) -> None:
    is_named = contest.players is None or str(player.pk) in contest.players
    if not is_named or (contest.group and not is_member(player, contest.group)):
        raise ForbiddenError(_("You are not among those who may enter this contest."))
    if contest.entrant_count >= MAX_ENTRANTS:
        raise ContestFullError(_("A contest has 1,000 entrants at most."))
    Entrant.objects.create(contest=contest, player=player)
    contest.entrant_count += 1
    contest.save(update_fields=["entrant_count"])
