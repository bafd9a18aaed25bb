"""Which cards an operator may see. Operators can play too, so secret deals are hidden."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import cast
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from games.models import Deal, Game, secret_deals
from kosynka.players.models import Player

# Whether an operator organises or has entered any of these contests.
ParticipationCheck = Callable[[Player, Sequence[UUID]], bool]
_takes_part: ParticipationCheck | None = None


def register_participation_check(check: ParticipationCheck) -> None:
    """For the contests app. Until it calls this, operators see no card of an open contest."""
    global _takes_part
    _takes_part = check


def shows_table(request: HttpRequest, game: Game) -> bool:
    """Whether to show the game's cards. Any game on a secret deal reveals that deal."""
    now = timezone.now()
    contests = _open_contests_on(game, now)
    if not contests and not game.deal.is_secret(now):
        return True
    if not request.user.has_perm("games.watch_daily"):
        return False
    if game.player_id == request.user.pk or not contests:
        return True
    return _takes_part is not None and not _takes_part(cast(Player, request.user), contests)


def shows_deck(game: Game) -> bool:
    now = timezone.now()
    return game.shows_deck(now) and not _open_contests_on(game, now)


def _open_contests_on(game: Game, now: datetime) -> list[UUID]:
    """Contests are matched by deck, since a challenge copies the deck of an ordinary game."""
    rounds = Deal.objects.filter(secret_deals(now), contest_id__isnull=False, deck=game.deal.deck)
    return [each for each in rounds.values_list("contest_id", flat=True) if each]
