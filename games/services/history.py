"""Reading what has been played. These take no lock: the log only grows."""

from datetime import date

from django.db.models import QuerySet

from games.models import Action, Game, Move, Place, Status
from games.services.errors import NoSuchGameError
from kosynka import sql
from kosynka.players.models import Player


def games_of(player: Player) -> QuerySet[Game]:
    """The player's games, without the deals that ended untouched."""
    return player.games.select_related("deal").exclude(status=Status.ABANDONED, started_at=None)


def current_game(player: Player) -> Game:
    game = games_of(player).filter(status=Status.ACTIVE, place=Place.ORDINARY).first()
    if game is None:
        raise NoSuchGameError
    return game


def latest_daily_game(player: Player, day: date, draw: int) -> Game | None:
    games = player.games.select_related("deal").filter(deal__date=day, deal__draw=draw)
    return games.order_by("created_at").last()


def log_entry(game: Game, seq: int) -> Move:
    entry = sql.first(Move, "WHERE game_id = %s AND seq = %s", [game.id, seq])
    if entry is None:
        raise Move.DoesNotExist(f"The log of game {game.id} has no entry {seq}.")
    return entry


def line_of(game: Game) -> list[Move]:
    """The entries of the current line of play, oldest first, without what was undone."""
    return last_of_line(game, game.moves)[::-1]


def last_of_line(game: Game, count: int) -> list[Move]:
    """The last `count` entries of the line of play, newest first."""
    if count == 1:
        return [log_entry(game, game.line_top)]
    played = game.log.filter(seq__lte=game.line_top).exclude(action=Action.UNDO)
    by_seq = {entry.seq: entry for entry in played}
    line, seq = [], game.line_top
    for _ in range(count):
        line.append(by_seq[seq])
        seq = line[-1].below
    return line
