"""Making a contest or a challenge. The decks are found before any lock is taken."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NoReturn
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.contests.models import Contest, Entrant, RankBy
from games.contests.services.lookup import organised_by
from games.limits import GameLimit
from games.models import Deal, Game, Kind
from games.rules import Cards, Rules, Scoring
from games.rules.cards import pack
from games.services.decks import shuffle, winnable_deck
from games.services.errors import NoSuchGameError
from games.services.history import find_game
from games.services.timing import current_time
from kosynka.http.limits.concurrency import one_at_a_time
from kosynka.http.limits.counters import spend, throttled, wait_seconds
from kosynka.http.problems import Problem
from kosynka.players.applications.groups import group_players
from kosynka.players.callers import Caller
from kosynka.players.locking import lock_player

USUAL_LENGTH = timedelta(weeks=1)
LONGEST = timedelta(days=31)
FURTHEST_START = timedelta(days=366)


def create_contest(organiser: Caller, rules: Rules, **terms: Any) -> tuple[Contest, bool]:
    """`terms` are fields of `Contest`. Returns the contest and whether it is new."""
    contest = Contest.under(rules, **terms)

    def find_decks() -> list[Cards]:
        if contest.kind == Kind.RANDOM:
            return [shuffle() for _round in range(contest.rounds)]
        with one_at_a_time("dealing"):
            return [winnable_deck(rules, contest.difficulty) for _round in range(contest.rounds)]

    return _create(organiser, contest, find_decks)


def create_challenge(organiser: Caller, game_id: UUID, **terms: Any) -> tuple[Contest, bool]:
    """One round on a copy of that game's deal. `terms` may repeat what the game sets."""
    if organiser.player is None:
        raise NoSuchGameError
    game = find_game(organiser.player, game_id)
    contest = Contest(is_challenge=True, game=game, request_id=terms.get("request_id"))
    if made := _made_already(organiser, contest):
        return made, False
    _check_challenger(game)
    fixed = {
        **{name: getattr(game, name) for name in ("draw", "passes", "scoring", "kind")},
        "difficulty": game.deal.difficulty,
        "rounds": 1,
        **dict.fromkeys(("undo", "hints", "pause"), True),
    }
    if differing := [name for name, value in fixed.items() if terms.get(name, value) != value]:
        message = _("A challenge takes this from its game. Leave it out.")
        raise Problem.invalid({name: [message] for name in differing})
    contest = Contest(is_challenge=True, game=game, **terms | fixed)
    return _create(organiser, contest, lambda: [game.deal.cards])


def _create(
    organiser: Caller, contest: Contest, find_decks: Callable[[], list[Cards]]
) -> tuple[Contest, bool]:
    if made := _made_already(organiser, contest):
        return made, False
    contest.application_id, contest.organiser = organiser.world, organiser.player
    contest.by_application = organiser.player is None
    _set_times(contest, current_time())
    _check_terms(organiser, contest)
    if wait := wait_seconds(GameLimit.CONTESTS, organiser.id):  # before the search, not after
        raise throttled(GameLimit.CONTESTS, wait)
    decks = find_decks()
    try:
        _store(organiser, contest, decks)
    except IntegrityError:
        if made := _made_already(organiser, contest):
            return made, False
        raise
    return contest, True


def _made_already(organiser: Caller, contest: Contest) -> Contest | None:
    if contest.request_id and (
        made := organised_by(organiser).filter(request_id=contest.request_id).first()
    ):
        return made
    return Contest.objects.filter(game=contest.game_id).first() if contest.game_id else None


def _set_times(contest: Contest, now: datetime) -> None:
    contest.created_at = now
    contest.starts_at = _to_milliseconds(contest.starts_at or now)
    if contest.starts_at > now + FURTHEST_START:
        _refuse("starts_at", _("A contest starts within a year."))
    contest.ends_at = _to_milliseconds(contest.ends_at or contest.starts_at + USUAL_LENGTH)
    if contest.ends_at <= max(now, contest.starts_at):
        _refuse("ends_at", _("The end must come after the start, and lie in the future."))
    if contest.ends_at - contest.starts_at > LONGEST:
        _refuse("ends_at", _("A contest lasts 31 days at most."))


def _to_milliseconds(moment: datetime) -> datetime:
    """So that the time that an answer shows is exactly the one that holds."""
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def _check_terms(organiser: Caller, contest: Contest) -> None:
    if contest.rank_by == RankBy.SCORE and contest.rules.scoring is Scoring.NONE:
        _refuse("rank_by", _("Ranking by score needs a scoring."))
    if contest.group and organiser.world is None:
        _refuse("group", _("Only an application has groups."))
    if contest.group and organiser.player:
        group_players(organiser, contest.group)  # a key may name one that has no players yet


def _check_challenger(game: Game) -> None:
    if game.is_active or game.started_at is None:
        _refuse("game", _("A challenge needs a game that was started and has ended."))
    if game.kind == Kind.DAILY:
        _refuse("game", _("A daily deal cannot be a challenge."))
    if not game.is_ranked:
        _refuse("game", _("Only a ranked game can be a challenge."))


@transaction.atomic
def _store(organiser: Caller, contest: Contest, decks: list[Cards]) -> None:
    if organiser.player:
        lock_player(organiser.player)
    if contest.game_id and not Game.objects.filter(id=contest.game_id).exists():
        raise NoSuchGameError
    contest.entrant_count = int(contest.is_challenge)
    contest.save(force_insert=True)
    spend(GameLimit.CONTESTS, organiser.id)
    if contest.is_challenge:
        Entrant.objects.create(contest=contest, player=organiser.player)
    Deal.objects.bulk_create(_round(contest, number, deck) for number, deck in enumerate(decks, 1))


def _round(contest: Contest, number: int, deck: Cards) -> Deal:
    return Deal.under(
        contest.rules,
        deck=pack(deck),
        kind=contest.kind,
        difficulty=contest.difficulty,
        application_id=contest.application_id,
        contest_id=contest.id,
        round=number,
        closes_at=contest.ends_at,
        allows_undo=contest.undo,
        allows_hints=contest.hints,
        allows_pause=contest.pause,
    )


def _refuse(field: str, message: str) -> NoReturn:
    raise Problem.invalid({field: [message]})
