from uuid import UUID

from django.db.models import QuerySet

from kosynka.players import usernames
from kosynka.players.models import Player


def as_id(term: str) -> UUID | None:
    try:
        return UUID(term.strip())
    except ValueError:
        return None


def matching(players: QuerySet[Player], term: str) -> QuerySet[Player]:
    """The player with this id, or those whose name holds it in any letter case."""
    if player_id := as_id(term):
        return players.filter(id=player_id)
    key = usernames.key_of(term)
    if "\0" in key or len(key) > 3 * usernames.MAX_LENGTH:
        return players.none()
    # Not `icontains`, which folds only ASCII on SQLite, and on PostgreSQL under the C locale.
    return players.filter(username_key__contains=key)
