"""Which cards an operator sees. Operators may play too."""

from datetime import datetime
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from games.models import Deal, Game, secret_deals
from kosynka.declarations import declared


def shows_table(request: HttpRequest, game: Game) -> bool:
    """Any one game on a secret deal would give it away to an operator who has yet to play it."""
    now = timezone.now()
    contests = _open_contests_on(game, now)
    if not contests and not game.deal.is_secret(now):
        return True
    if not request.user.has_perm("games.watch_daily"):
        return False
    if game.player_id == request.user.pk or not contests:
        return True
    return not any(asks(request.user, contests) for asks in declared("admin", "TAKES_PART"))


def shows_deck(game: Game) -> bool:
    now = timezone.now()
    return game.shows_deck(now) and not _open_contests_on(game, now)


def _open_contests_on(game: Game, now: datetime) -> list[UUID | None]:
    """By the deck, since a challenge copies that of a game which is no secret by itself."""
    rounds = Deal.objects.filter(secret_deals(now), contest_id__isnull=False, deck=game.deal.deck)
    return list(rounds.values_list("contest_id", flat=True))
