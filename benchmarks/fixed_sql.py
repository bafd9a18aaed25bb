"""A move's statements as fixed SQL and through the ORM. moves.py runs this on its database."""

import time
from collections.abc import Callable

from django.db import transaction

from benchmarks.stopwatch import medians
from games.models import Game, Move
from games.rules import Rules
from games.services.dealing import new_game
from games.services.history import stored_game
from kosynka import sql
from kosynka.players.locking import hold_player
from kosynka.players.models import Player

CHANGED = ("version", "board_text", "moves", "log_length", "line_top", "elapsed_ms", "heard_at")


def compare(rounds: int) -> None:
    player = Player.objects.create_user("fixed-sql")
    game_id = new_game(player, Rules())[0].id

    def entry(game: Game) -> Move:
        return Move(game=game, seq=1, action="move", below=0, at=game.created_at, elapsed_ms=0)

    def fixed() -> None:
        hold_player(player)
        game = stored_game(player, game_id)
        sql.insert(entry(game))
        sql.update(game, CHANGED)

    def through_the_orm() -> None:
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
        game = Game.objects.select_related("deal").get(pk=game_id)
        entry(game).save(force_insert=True)
        game.save(update_fields=CHANGED)

    taken = medians(rounds, lambda: {"fixed": _ms(fixed), "orm": _ms(through_the_orm)})
    print(
        f"lock, read, insert, update: fixed SQL {taken['fixed']:.2f} ms, ORM {taken['orm']:.2f} ms"
    )


@transaction.atomic
def _ms(statements: Callable[[], None]) -> float:
    start = time.perf_counter()
    statements()
    transaction.set_rollback(True)
    return (time.perf_counter() - start) * 1000
