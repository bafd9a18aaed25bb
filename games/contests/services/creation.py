"""Making a contest or a challenge. The decks are found before any lock is taken."""

from collections.abc import Callable
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest, Entrant, RankBy
from games.contests.services.lookup import organised_by
from games.contests.services.terms import SetByGameError, Terms, check_audience, set_times
from games.contests.signals import contest_created
from games.limits import GameLimit
from games.models import Deal, Game, Kind
from games.rules import Cards, Scoring
from games.rules.cards import pack
from games.services.decks import shuffle, winnable_deck
from games.services.errors import NoSuchGameError
from games.services.history import find_game
from kosynka.errors import InvalidError
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.http.limits.counters import spend, throttled, wait_seconds
from kosynka.players.applications.groups import group_players
from kosynka.players.callers import Caller
from kosynka.players.locking import lock_player


def create_contest(organiser: Caller, terms: Terms) -> tuple[Contest, bool]:
    """Returns the contest and whether it is new."""
    contest = Contest(**{"draw": 1} | terms.given())
    rules = contest.rules

    def find_decks() -> list[Cards]:
        if contest.kind == Kind.RANDOM:
            return [shuffle() for _round in range(contest.rounds)]
        with one_at_a_time("dealing"):
            return [winnable_deck(rules, contest.difficulty) for _round in range(contest.rounds)]

    return _create(organiser, contest, find_decks)


def create_challenge(organiser: Caller, game_id: UUID, terms: Terms) -> tuple[Contest, bool]:
    """One round on a copy of that game's deal. `terms` may repeat what the game sets."""
    if organiser.player is None:
        raise NoSuchGameError
    game, given = find_game(organiser.player, game_id), terms.given()
    if existing := _existing(organiser, Contest(game=game, request_id=terms.request_id)):
        return existing, False
    _check_challengers_game(game)
    fixed = {
        **{name: getattr(game, name) for name in ("draw", "passes", "scoring", "kind")},
        "difficulty": game.deal.difficulty,
        "rounds": 1,
        **dict.fromkeys(("undo", "hints", "pause"), True),
    }
    if differing := [name for name, value in fixed.items() if given.get(name, value) != value]:
        raise SetByGameError(differing)
    contest = Contest(is_challenge=True, game=game, **given | fixed)
    return _create(organiser, contest, lambda: [game.deal.cards])


def _create(
    organiser: Caller, contest: Contest, find_decks: Callable[[], list[Cards]]
) -> tuple[Contest, bool]:
    if existing := _existing(organiser, contest):
        return existing, False
    contest.application_id, contest.organiser = organiser.world, organiser.player
    contest.by_application = organiser.player is None
    contest.created_at = current_time()
    set_times(contest, contest.created_at)
    check_audience(contest)
    if contest.rank_by == RankBy.SCORE and contest.rules.scoring is Scoring.NONE:
        raise InvalidError("rank_by", _("Ranking by score needs a scoring."))
    if contest.group and organiser.player:
        group_players(organiser, contest.group)  # a key may name one that has no players yet
    limit = GameLimit.CONTESTS if organiser.player else GameLimit.APPLICATION_CONTESTS
    if wait := wait_seconds(limit, organiser.id):  # refuse before the costly search for decks
        raise throttled(limit, wait)
    decks = find_decks()
    try:
        with transaction.atomic():
            _store(contest, decks)
            spend(limit, organiser.id)
    except IntegrityError:
        if existing := _existing(organiser, contest):
            return existing, False
        raise
    return contest, True


def _existing(organiser: Caller, contest: Contest) -> Contest | None:
    """The contest that an earlier request with the same `request_id` or game made."""
    if contest.request_id and (
        found := organised_by(organiser).filter(request_id=contest.request_id).first()
    ):
        return found
    return Contest.objects.filter(game=contest.game_id).first() if contest.game_id else None


def _check_challengers_game(game: Game) -> None:
    if game.is_active or game.started_at is None:
        raise InvalidError("game", _("A challenge needs a game that was started and has ended."))
    if game.kind == Kind.DAILY:
        raise InvalidError("game", _("A daily deal cannot be a challenge."))
    if not game.is_ranked:
        raise InvalidError("game", _("Only a ranked game can be a challenge."))


def _store(contest: Contest, decks: list[Cards]) -> None:
    if contest.organiser:
        lock_player(contest.organiser)
    if contest.game_id and not Game.objects.filter(id=contest.game_id).exists():
        raise NoSuchGameError
    contest.entrant_count = int(contest.is_challenge)
    contest.save(force_insert=True)
    if contest.is_challenge:
        Entrant.objects.create(contest=contest, player=contest.organiser)
    Deal.objects.bulk_create(_round(contest, number, deck) for number, deck in enumerate(decks, 1))
    contest_created.send(Contest, contest=contest)


def _round(contest: Contest, number: int, deck: Cards) -> Deal:
    return Deal.under(
        contest.rules,
        deck=pack(deck),
        kind=contest.kind,
        difficulty=contest.difficulty,
        application_id=contest.application_id,
        contest_id=contest.id,
        round=number,
        **contest.deal_terms(),
    )
