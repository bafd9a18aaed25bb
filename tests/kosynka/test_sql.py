from datetime import UTC, datetime

from django.forms import model_to_dict

from games.models import Game, Move
from games.services.history import find_game
from kosynka import sql


def values(row):
    return [(type(value), value) for value in (row.pk, *model_to_dict(row).values())]


def test_fixed_sql_reads_what_the_orm_reads(api):
    api.play(api.deal(), "draw")
    expected = Game.objects.get()
    found = find_game(expected.player, expected.id)
    assert values(found) == values(expected)
    assert values(found.deal) == values(expected.deal)


def test_the_orm_reads_what_fixed_sql_writes(api):
    api.deal()
    game, moment = Game.objects.get(), datetime(2026, 12, 31, 23, 59, 59, 999999, UTC)
    game.heard_at, game.plausible, game.moves = moment, False, 9
    sql.update(game, ("heard_at", "plausible"))
    sql.insert(
        Move(game=game, seq=1, action="move", step_text="%s'", below=0, at=moment, elapsed_ms=2**40)
    )
    assert Game.objects.filter(heard_at=moment, plausible=False, moves=0).exists()
    assert game.log.filter(at=moment, step_text="%s'", elapsed_ms=2**40).exists()
