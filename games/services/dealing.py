"""Starting a game."""

from contextlib import nullcontext
from datetime import datetime
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.models import ORDINARY_PLACE, Deal, Game, Kind, Status, Unranked
from games.rules import Cards, Rules, Scoring, opening_score
from games.rules.cards import pack
from games.services.allowance import pay_for_deal
from games.services.decks import daily_deal, shuffle, winnable_deck
from games.services.ending import end_game, settle_games
from games.services.timing import current_time
from kosynka.errors import InvalidError
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.players.locking import lock_player
from kosynka.players.models import Player


def new_game(
    player: Player,
    rules: Rules,
    deck: Cards | None = None,
    game_id: UUID | None = None,
    *,
    kind: str = Kind.RANDOM,
    difficulty: str | None = None,
    practice: bool = False,
) -> tuple[Game, bool]:
    """Deal, abandoning the game in the new one's place. Returns the game and whether it is new.

    A `deck` makes the deal custom, and a `difficulty` makes it winnable.
    """
    settle_games(player)
    if deck:
        kind = Kind.CUSTOM
    elif difficulty or kind == Kind.WINNABLE:
        # Few deals can be won under a pass limit, so finding one takes many searches.
        with one_at_a_time("dealing") if rules.passes else nullcontext():
            kind, deck = Kind.WINNABLE, winnable_deck(rules, difficulty)
    if kind == Kind.DAILY:
        deal = daily_deal(current_time().date(), rules.draw, player.application_id)
    else:
        packed = pack(deck or shuffle())
        deal = Deal.under(rules, owner=player, kind=kind, deck=packed, difficulty=difficulty or "")
    return start_game(player, deal, game_id, practice=practice)


@transaction.atomic
def start_game(
    player: Player, deal: Deal, game_id: UUID | None = None, *, practice: bool = False
) -> tuple[Game, bool]:
    """Seat the player at `deal`, unless they have the game `game_id`, or are at this daily deal."""
    lock_player(player)
    now, games = current_time(), player.games.select_related("deal")
    if game_id and (dealt := games.filter(id=game_id).first()):
        return dealt, False
    place = f"daily{deal.draw}" if deal.date else ORDINARY_PLACE
    if seated := games.filter(status=Status.ACTIVE, place=place).first():
        # Not `==`: a request from just before midnight must not end a game from just after.
        if deal.date and seated.deal.date and seated.deal.date >= deal.date:
            return seated, False
        end_game(seated, Status.ABANDONED, now)
    if deal.pk is None:
        deal.save()
    game = fresh_game(player, deal, place, now)
    game.id, game.is_practice = game_id or uuid4(), practice
    if practice or deal.kind == Kind.CUSTOM or (deal.date and games.filter(deal=deal).exists()):
        game.forfeit = Unranked.KNOWN_DEAL
    pay_for_deal(game)
    try:
        game.save(force_insert=True)
    except IntegrityError:
        raise InvalidError("id", _("That id is in use. Make a new one.")) from None
    return game, True


def fresh_game(player: Player, deal: Deal, place: str, now: datetime) -> Game:
    """The unsaved game, as it is dealt."""
    rules, is_contest = deal.rules, deal.contest_id is not None
    game = Game.under(
        rules,
        player=player,
        deal=deal,
        kind=deal.kind,
        place=place,
        board=deal.opening,
        score=None if rules.scoring is Scoring.NONE else opening_score(rules),
        is_contest=is_contest,
        forfeit=Unranked.KNOWN_DEAL if is_contest else "",
        created_at=now,
        started_at=now if deal.starts_at_once else None,
        heard_at=None if deal.allows_pause else now,
    )
    game.record_progress(game.score, 0)
    return game
