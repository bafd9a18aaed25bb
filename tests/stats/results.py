"""Ranked games to play out, and ended ones with chosen figures and no moves behind them."""

from django.db import transaction
from django.utils import timezone

from games.models import Deal, Game, Kind, Status
from games.rules import ALL_CARDS, Rules, parse_deck
from games.rules.cards import pack
from games.services.dealing import start_game
from games.services.ending import end_game
from games.signals import game_judged
from kosynka.players.applications.players import put_player
from kosynka.players.locking import lock_player
from kosynka.players.models import Player
from tests.data import rows

SOLVED = min(rows("solved"), key=lambda row: (row["draw"], len(row["solution"])))
MERGED = {"is_merged": True, "is_practice": True, "forfeit": "known_deal"}


def player_of(api):
    return Player.objects.get(id=api.player["id"])


def newcomer(username):
    return Player.objects.create_user(username)


def external_player(application, external_id):
    return put_player(application, external_id, display_name=external_id)[0]


def deal_solved(api):
    """A ranked game that `SOLVED["solution"]` wins."""
    player, deck = player_of(api), pack(parse_deck(SOLVED["deck"]))
    game, _ = start_game(player, Deal(owner=player, deck=deck, draw=1, kind=Kind.RANDOM))
    return {"id": str(game.id)}


def finish(
    player,
    status,
    *,
    draw=1,
    passes=None,
    scoring="none",
    kind=Kind.RANDOM,
    moves=100,
    ms=60_000,
    daily=None,
    **fields,
):
    """End a game now. `daily` is the date of a daily deal."""
    rules = Rules(draw, passes, scoring)
    deal = {"deck": pack(ALL_CARDS), "rules": rules}
    if daily:
        deal, _ = Deal.objects.get_or_create(
            application=player.application,
            date=daily,
            draw=draw,
            kind=Kind.DAILY,
            defaults={"deck": deal["deck"]},
        )
    else:
        deal = Deal.objects.create(owner=player, kind=kind, **deal)
    with transaction.atomic():
        lock_player(player)
        now = timezone.now()
        game = Game(
            player=player, deal=deal, rules=deal.rules, kind=deal.kind, place="finished", **fields
        )
        game.moves, game.elapsed_ms, game.created_at, game.started_at = moves, ms, now, now
        game.board = deal.opening
        game.save(force_insert=True)
        end_game(game, status, now)
    return game


def judge(game, **numbers):
    """Store a chosen `luck` or `evidence`, as judging stores the real ones."""
    with transaction.atomic():
        lock_player(game.player)
        numbers |= {"judged_at": timezone.now(), "awaits_judging": False}
        Game.objects.filter(id=game.id).update(**numbers)
        game.refresh_from_db()
        game_judged.send(Game, game=game)
    return game


def rate(player, won, luck, **figures):
    """A rated game with this luck."""
    return judge((win if won else give_up)(player, rated=True, **figures), luck=luck)


def win(player, **figures):
    return finish(player, Status.WON, **figures)


def give_up(player, **figures):
    return finish(player, Status.ABANDONED, **figures)
