"""Starting a game."""

from contextlib import nullcontext
from datetime import date, datetime
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.clock import current_time
from games.models import ORDINARY_PLACE, Deal, Game, Kind, Status, Unranked
from games.rules import Cards, Rules, Scoring, opening_score
from games.rules.cards import pack
from games.services.allowance import pay_for_deal
from games.services.decks import daily_deal, shuffle, winnable_deck
from games.services.ending import end_game, settle_games
from games.services.judging import is_judged_for_foresight, judge_if_ended
from kosynka.errors import InvalidError
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.players.days import world_day, world_zone
from kosynka.players.locking import lock_player
from kosynka.players.models import Player

PAST_DAYS = 366  # how far back a daily deal can be played


def new_game(
    player: Player,
    rules: Rules,
    deck: Cards | None = None,
    game_id: UUID | None = None,
    *,
    kind: str = Kind.RANDOM,
    difficulty: str | None = None,
    number: str | None = None,
    day: date | None = None,
    practice: bool = False,
    rated: bool = False,
) -> tuple[Game, bool]:
    """Deal, abandoning the game in the new one's place. Returns the game and whether it is new.

    A `deck` makes the deal custom, and a `difficulty` makes it winnable. A daily deal is that of
    `day`, or else today's.
    """
    settle_games(player)
    if kind == Kind.DAILY:
        zone = world_zone(player.application_id)
        today = world_day(current_time(), zone)
        day = day or today
        if not 0 <= (today - day).days <= PAST_DAYS:
            message = _("Must be today, %(today)s, or one of the %(days)d days before it.")
            raise InvalidError("date", message % {"today": today, "days": PAST_DAYS})
        deal = daily_deal(day, rules.draw, player.application_id, zone)
        return start_game(player, deal, game_id, practice=practice, past_day=day < today)
    if deck:
        kind = Kind.CUSTOM
    elif difficulty or kind == Kind.WINNABLE:
        # Few deals can be won under a pass limit, so finding one takes many searches.
        with one_at_a_time("dealing") if rules.passes else nullcontext():
            kind, deck = Kind.WINNABLE, winnable_deck(rules, difficulty)
    deal = Deal.under(rules, owner=player, kind=kind, deck=pack(deck or shuffle()))
    deal.difficulty, deal.number = difficulty or "", number or ""
    return start_game(player, deal, game_id, practice=practice, rated=rated)


def start_game(
    player: Player,
    deal: Deal,
    game_id: UUID | None = None,
    *,
    practice: bool = False,
    rated: bool = False,
    past_day: bool = False,
) -> tuple[Game, bool]:
    """Start a game on `deal`, unless the player has `game_id`, or is playing this daily deal.

    A past day's deal is played as an ordinary game, so that today's daily game stays as it is.
    """
    place = f"daily{deal.draw}" if deal.date and not past_day else ORDINARY_PLACE
    with transaction.atomic():
        locked, now = lock_player(player), current_time()
        games = locked.games.select_related("deal")
        if game_id and (dealt := games.filter(id=game_id).first()):
            return dealt, False
        if playing := _daily_game_in_play(games, deal, place, now):
            return playing, False
        if replaced := games.filter(status=Status.ACTIVE, place=place).first():
            end_game(replaced, Status.ABANDONED, now)
        if rated:
            deal.allows_undo = deal.allows_hints = False
        if deal.pk is None:
            deal.save()
        game = fresh_game(player, deal, place, now)
        game.id, game.is_practice = game_id or uuid4(), practice
        if deal.date and (past_day or not deal.is_secret(now) or games.filter(deal=deal).exists()):
            game.forfeit, game.awaits_judging = Unranked.KNOWN_DEAL, False
        if practice or deal.kind == Kind.CUSTOM:
            game.forfeit = Unranked.KNOWN_DEAL
        if rated:  # it counts from the deal, so that looking and dealing again is a loss
            game.rated, game.awaits_judging, game.started_at = True, True, now
        pay_for_deal(game)
        try:
            game.save(force_insert=True)
        except IntegrityError:
            raise InvalidError("id", _("That id is in use. Make a new one.")) from None
    judge_if_ended(replaced)
    return game, True


def _daily_game_in_play(
    games: QuerySet[Game], deal: Deal, place: str, now: datetime
) -> Game | None:
    """The active game that a request for this deal gets, in place of a new one."""
    if deal.date is None:
        return None
    active = games.filter(status=Status.ACTIVE)
    if place != ORDINARY_PLACE:
        # Later days too: a request from just before midnight must not end a game from just after.
        return active.filter(place=place, deal__date__gte=deal.date).first()
    # After a change of time zone, yesterday's deal may still be open. A second game on it would
    # show the player the cards of their ranked one.
    return active.filter(deal=deal).first() if deal.is_secret(now) else None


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
        awaits_judging=is_judged_for_foresight(deal),
        created_at=now,
        started_at=now if deal.starts_at_once else None,
        heard_at=None if deal.allows_pause else now,
    )
    game.record_progress(game.score, 0)
    return game
