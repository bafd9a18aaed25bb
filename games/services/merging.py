"""Moving a merged player's games to the player who stays."""

from django.db.models import QuerySet

from games.clock import current_time
from games.models import Deal, Game, Status, Unranked
from games.services.ending import end_game, settle_games
from kosynka.ops.batches import short_transaction
from kosynka.players.locking import lock_both
from kosynka.players.models import Player

_GAMES_AT_ONCE = 200
# They are unranked, so that nobody can pick their best results from several accounts.
_AS_PRACTICE = {"is_merged": True, "is_practice": True, "forfeit": Unranked.KNOWN_DEAL}


def merge_games(source: Player, target: Player) -> None:
    """Move all but the contests' rounds, which are erased with the source. Safe to repeat."""
    games = Game.objects.filter(player=source, is_contest=False)
    with short_transaction():
        lock_both(source, target)
        for game in games.filter(status=Status.ACTIVE).select_related("deal"):
            _move_game_in_play(game, target)
    while batch := list(games.order_by("created_at").values_list("id", flat=True)[:_GAMES_AT_ONCE]):
        with short_transaction():
            lock_both(source, target)
            _move(games.filter(id__in=batch), target)
    settle_games(target)  # a rated game that was abandoned above has yet to be judged


def _move(games: QuerySet[Game], target: Player) -> None:
    _move_own_deals(games, target)
    games.update(player=target, **_AS_PRACTICE)


def _move_game_in_play(game: Game, target: Player) -> None:
    row = Game.objects.filter(pk=game.pk)
    if not target.games.filter(status=Status.ACTIVE, place=game.place).exists():
        _move(row, target)
        return
    # It changes hands and ends in one save, since a place cannot hold two active games.
    _move_own_deals(row, target)
    game.player = target
    for field, value in _AS_PRACTICE.items():
        setattr(game, field, value)
    end_game(game, Status.ABANDONED, current_time())


def _move_own_deals(games: QuerySet[Game], target: Player) -> None:
    Deal.objects.filter(pk__in=games.values("deal"), owner__isnull=False).update(owner=target)
