"""Starting a game."""

from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Deal, Game, Kind, Place, Status, Unranked
from games.rules import Cards, Rules
from games.rules.cards import pack
from games.services.decks import daily_deal, shuffle, winnable_deck
from games.services.ending import end_game
from games.services.errors import GameIdTakenError
from kosynka.players.locking import lock_player
from kosynka.players.models import Player

_DAILY_PLACES = {1: Place.DAILY_ONE, 3: Place.DAILY_THREE}


def new_game(
    player: Player,
    draw: int = 1,
    deck: Cards | None = None,
    game_id: UUID | None = None,
    *,
    kind: str = Kind.RANDOM,
    difficulty: str | None = None,
) -> tuple[Game, bool]:
    """Deal, abandoning the game in the new one's place. Returns the game and whether it is new.

    A `deck` makes the deal custom, and a `difficulty` makes it winnable.
    """
    if deck:
        kind = Kind.CUSTOM
    elif difficulty or kind == Kind.WINNABLE:
        kind, deck = Kind.WINNABLE, winnable_deck(Rules(draw), difficulty)
    elif kind == Kind.DAILY:
        return start_game(player, daily_deal(timezone.now().date(), draw), game_id)
    packed = pack(deck or shuffle())
    deal = Deal(owner=player, draw=draw, kind=kind, deck=packed, difficulty=difficulty or "")
    return start_game(player, deal, game_id)


@transaction.atomic
def start_game(player: Player, deal: Deal, game_id: UUID | None = None) -> tuple[Game, bool]:
    """Seat the player at `deal`, unless they have the game `game_id`, or are at this daily deal."""
    lock_player(player)
    now, games = timezone.now(), player.games.select_related("deal")
    if game_id and (dealt := games.filter(id=game_id).first()):
        return dealt, False
    place = _DAILY_PLACES[deal.draw] if deal.date else Place.ORDINARY
    if seated := games.filter(status=Status.ACTIVE, place=place).first():
        # Not `==`: a request from just before midnight must not end a game from just after.
        if deal.date and seated.deal.date and seated.deal.date >= deal.date:
            return seated, False
        end_game(seated, Status.ABANDONED, now)
    if deal.pk is None:
        deal.save()
    is_known = deal.kind == Kind.CUSTOM or (deal.date and games.filter(deal=deal).exists())
    game = Game(
        id=game_id or uuid4(),
        player=player,
        deal=deal,
        draw=deal.draw,
        kind=deal.kind,
        place=place,
        forfeit=Unranked.KNOWN_DEAL if is_known else "",
        created_at=now,
    )
    game.board = deal.opening
    try:
        game.save(force_insert=True)
    except IntegrityError:
        raise GameIdTakenError from None
    return game, True
