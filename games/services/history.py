"""Finding a player's games. Rounds of closed contests are abandoned before they are read."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.clock import current_time
from games.models import ORDINARY_PLACE, RANKED, Deal, Game, Status
from games.services.ending import settle_games
from games.services.errors import NoSuchGameError, SecretDealError
from kosynka import sql
from kosynka.errors import NotFoundError
from kosynka.players.days import day_start, world_day, world_zone
from kosynka.players.models import Player


def stored_game(player: Player, game_id: UUID) -> Game:
    """The row as it is stored. It may be a round that is still active in a closed contest."""
    clauses = "JOIN games_deal ON games_deal.id = deal_id WHERE games_game.id = %s"
    game = sql.first(Game, clauses, [game_id], related="deal")
    if game is None or game.player_id != player.id:
        raise NoSuchGameError
    return game


def find_game(player: Player, game_id: UUID) -> Game:
    game = stored_game(player, game_id)
    if game.is_overdue(current_time()) or (game.awaits_judging and not game.is_active):
        settle_games(player)
        return stored_game(player, game_id)
    return game


def games_of(player: Player) -> QuerySet[Game]:
    """The player's games, without the deals that ended untouched."""
    settle_games(player)
    return player.games.select_related("deal").exclude(status=Status.ABANDONED, started_at=None)


def current_game(player: Player) -> Game:
    games = player.games.select_related("deal")
    game = games.filter(status=Status.ACTIVE, place=ORDINARY_PLACE).first()
    if game is None:
        raise NoSuchGameError
    return game


class Daily(NamedTuple):
    day: date
    ends_at: datetime
    game: Game | None  # the player's latest on this deal


def todays_daily(player: Player, draw: int, now: datetime) -> Daily:
    """Today's daily deal in the player's world. It need not have been made yet."""
    zone = world_zone(player.application_id)
    day = world_day(now, zone)
    deal = Deal.objects.filter(application=player.application_id, date=day, draw=draw).first()
    # After a change of time zone, a deal that is still open keeps the end that it was given.
    ends_at = deal.day_end if deal and deal.is_secret(now) else None
    games = player.games.select_related("deal").order_by("created_at")
    game = games.filter(deal=deal).last() if deal else None
    return Daily(day, ends_at or day_start(day + timedelta(days=1), zone), game)


def ranked_win(player: Player, game_id: UUID) -> Game:
    """A game that anyone in the player's world may watch."""
    wins = player.games.select_related("deal").filter(RANKED, status=Status.WON)
    game = wins.filter(id=game_id).first()
    if game is None:
        raise NotFoundError(_("This player has no such ranked win."))
    if game.deal.is_secret(current_time()):
        raise SecretDealError("daily_in_progress")
    return game
