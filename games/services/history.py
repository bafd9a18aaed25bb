"""Finding a player's games. What a contest's close has ended is put on record first."""

from datetime import date
from uuid import UUID

from django.db.models import QuerySet

from games.models import ORDINARY_PLACE, Game, Status
from games.services.ending import settle_games
from games.services.errors import NoSuchGameError
from games.services.timing import current_time
from kosynka import sql
from kosynka.players.models import Player


def stored_game(player: Player, game_id: UUID) -> Game:
    """The row as it stands, which may be overdue."""
    clauses = "JOIN games_deal ON games_deal.id = deal_id WHERE games_game.id = %s"
    game = sql.first(Game, clauses, [game_id], related="deal")
    if game is None or game.player_id != player.id:
        raise NoSuchGameError
    return game


def find_game(player: Player, game_id: UUID) -> Game:
    game = stored_game(player, game_id)
    if game.is_overdue(current_time()):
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


def latest_daily_game(player: Player, day: date, draw: int) -> Game | None:
    games = player.games.select_related("deal").filter(deal__date=day, deal__draw=draw)
    return games.order_by("created_at").last()
