"""Idempotency keys. A game remembers the `request_id`s of the latest requests that took effect."""

import json
from typing import NamedTuple, TypedDict
from uuid import UUID

from django.utils.translation import gettext as _

from games.models import Game
from kosynka.errors import InvalidError

REMEMBERED = 16


class IdempotencyKey(NamedTuple):
    route: str
    id: UUID | None


class StoredResult(TypedDict, total=False):
    """What a repeat needs, besides the game, to get the answer that the first request got."""

    index: int  # of the move at which `moves/` was refused
    why: str
    version: int  # of the game when a hint was given
    plan: str
    stuck: bool


def recall(game: Game, key: IdempotencyKey | None) -> StoredResult | None:
    """None unless this request is a repeat. Raises `InvalidError` if another route had its id."""
    if key is None or key.id is None or key.id.hex not in game.request_ids:
        return None
    route, result = _remembered(game)[key.id.hex]
    if route != key.route:
        raise InvalidError("request_id", _("That id was used for another request. Make a new one."))
    return result


def remember(game: Game, key: IdempotencyKey | None, result: StoredResult) -> None:
    """Set the game's column. It is saved with the request's other changes, or not at all."""
    if key and key.id:
        requests = _remembered(game) | {key.id.hex: (key.route, result)}
        latest = dict(list(requests.items())[-REMEMBERED:])
        game.request_ids = json.dumps(latest, separators=(",", ":"))


def _remembered(game: Game) -> dict[str, tuple[str, StoredResult]]:
    return dict(json.loads(game.request_ids or "{}"))
