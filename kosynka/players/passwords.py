"""Hashing takes as long as eighty moves, so it is queued, outside any transaction."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError

from kosynka.http.limits.concurrency import at_low_priority, expensive
from kosynka.http.problems import Problem
from kosynka.players.models import Player

Result = TypeVar("Result")


def validate_password(password: str, username: str, field: str) -> None:
    try:
        password_validation.validate_password(password, Player(username=username))
    except ValidationError as error:
        raise Problem.invalid({field: error.messages}) from None


def hash_password(password: str, username: str) -> str:
    return _hashing(username, partial(hashers.make_password, password))


def is_password(player: Player, password: str) -> bool:
    verify = partial(hashers.verify_password, password, player.password)
    is_right, is_outdated = _hashing(player.username, verify)
    if is_right and is_outdated:
        stronger = hash_password(password, player.username)
        if Player.objects.filter(pk=player.pk, password=player.password).update(password=stronger):
            player.password = stronger
        else:  # changed meanwhile, perhaps only by another login's stronger hash
            latest = Player.objects.filter(pk=player.pk).values_list("password", flat=True).first()
            player.password = latest or ""
            return is_password(player, password)
    return is_right


def _hashing(username: str, work: Callable[[], Result]) -> Result:
    with expensive("passwords"):
        return at_low_priority(work)
