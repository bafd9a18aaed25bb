"""Checking and changing usernames. A player's former names are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from kosynka.errors import ForbiddenError, InvalidError, ServiceError
from kosynka.players import lookalikes, usernames
from kosynka.players.errors import UsernameTakenError
from kosynka.players.locking import advisory_lock, lock_player
from kosynka.players.models import ForbiddenName, Player

FORMER_NAMES_KEPT = 50
_WITHOUT_PUNCTUATION = str.maketrans("", "", "_-.")


def check_name(player: Player, username: str, *, by_operator: bool = False) -> None:
    """Raise an error unless `player`, who may be unsaved, can have this name.

    An operator may change a locked name, and may give out a forbidden one.
    """
    if username == player.username:
        return
    if player.is_name_locked and not by_operator:
        raise ForbiddenError(_("An operator has locked this name."))
    if usernames.has_too_many_accents(username):
        raise InvalidError("username", str(usernames.TOO_MANY_ACCENTS))
    if namesake := player.namesakes(username).first():
        if namesake.username_key == usernames.key_of(username):
            raise _name_taken()
        raise UsernameTakenError(_("Another player has a name that looks like that."))
    if not by_operator and is_forbidden(username):
        raise InvalidError("username", _("That name is not allowed here."))


def is_forbidden(username: str) -> bool:
    return any(
        part == whole or (anywhere and part in whole)
        for name, anywhere in ForbiddenName.objects.values_list("name", "anywhere")
        for part, whole in zip(_bare_skeletons(name), _bare_skeletons(username), strict=True)
        if part
    )


def take_name(player: Player, username: str, *, by_operator: bool = False) -> None:
    """Set the name of a new or locked player, inside `claiming_a_name`. It does not save."""
    advisory_lock("usernames")  # a unique index cannot do this, since old look-alikes exist
    check_name(player, username, by_operator=by_operator)
    if player.username not in ("", username):
        player.former_names.create(name=player.username, search_key=player.search_key)
        oldest = player.former_names.values_list("pk", flat=True)[FORMER_NAMES_KEPT:]
        player.former_names.filter(pk__in=list(oldest)).delete()
    player.username = username


@contextmanager
def claiming_a_name() -> Iterator[None]:
    """A transaction that reports a clash in the unique index as a taken name."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise _name_taken() from None


def rename(player: Player, username: str, *, by_operator: bool = False) -> Player:
    refuse_external(player)
    with claiming_a_name():
        player = lock_player(player)
        take_name(player, usernames.normalise(username), by_operator=by_operator)
        player.save(update_fields=["username"])
    return player


def refuse_external(player: Player) -> None:
    if player.application_id:
        raise ForbiddenError(_("This player's account is managed by their application."))


@lru_cache(maxsize=10_000)
def _bare_skeletons(name: str) -> lookalikes.Skeletons:
    return lookalikes.skeletons(usernames.normalise(name).translate(_WITHOUT_PUNCTUATION))


def _name_taken() -> ServiceError:
    return UsernameTakenError(_("Another player has that name."))
