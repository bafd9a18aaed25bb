from uuid import UUID

from django.db.models import Q, QuerySet

from kosynka.players import usernames
from kosynka.players.models import FormerName, Player


def as_id(term: str) -> UUID | None:
    try:
        return UUID(term.strip())
    except ValueError:
        return None


def matching(players: QuerySet[Player], term: str) -> QuerySet[Player]:
    """The player with this id, external id or username, and those whose name holds or held it."""
    term, key = term.strip(), usernames.search_key_of(term)
    if "\0" in term:
        return players.none()
    # Not `icontains`, which folds only ASCII on SQLite, and on PostgreSQL under the C locale.
    renamed = FormerName.objects.filter(search_key__contains=key).values("player")
    named = Q(search_key__contains=key) | Q(id__in=renamed) | Q(username_key=usernames.key_of(term))
    return players.filter(Q(external_id=term) | (Q(id=as_id(term)) if as_id(term) else named))
