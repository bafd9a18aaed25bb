"""Starting a game."""

import secrets
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Deal, Game, Kind, Place, Status, Unranked
from games.rules import ALL_CARDS, Cards
from games.rules.cards import pack
from games.services.ending import end_game
from games.services.errors import GameIdTakenError
from kosynka.players.locking import lock_player
from kosynka.players.models import Player


def shuffle() -> Cards:
    return tuple(secrets.SystemRandom().sample(ALL_CARDS, len(ALL_CARDS)))


def new_game(
    player: Player, draw: int = 1, deck: Cards | None = None, game_id: UUID | None = None
) -> tuple[Game, bool]:
    """Deal, abandoning the game in the new one's place. Returns the game and whether it is new."""
    deal = Deal(
        owner=player,
        draw=draw,
        kind=Kind.CUSTOM if deck else Kind.RANDOM,
        deck=pack(deck or shuffle()),
    )
    return start_game(player, deal, game_id)


@transaction.atomic
def start_game(player: Player, deal: Deal, game_id: UUID | None = None) -> tuple[Game, bool]:
    """Seat the player at `deal`, unless `game_id` names a game that they already have."""
    lock_player(player)
    now, games = timezone.now(), player.games.select_related("deal")
    if game_id and (dealt := games.filter(id=game_id).first()):
        return dealt, False
    if replaced := games.filter(status=Status.ACTIVE, place=Place.ORDINARY).first():
        end_game(replaced, Status.ABANDONED, now)
    deal.save()
    game = Game(
        id=game_id or uuid4(),
        player=player,
        deal=deal,
        draw=deal.draw,
        kind=deal.kind,
        forfeit=Unranked.KNOWN_DEAL if deal.kind == Kind.CUSTOM else "",
        created_at=now,
    )
    game.board = deal.opening
    try:
        game.save(force_insert=True)
    except IntegrityError:
        raise GameIdTakenError from None
    return game, True
