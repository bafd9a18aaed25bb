"""How each app exports, erases and merges what it stores about a player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rest_framework import serializers

from kosynka.players.models import Application, Player


class ExportSection(NamedTuple):
    """Some fields of `me/export/`. A field that `write` returns as an iterator is streamed."""

    schema: type[serializers.Serializer[Any]]
    write: Callable[[Player], Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class PlayerData:
    """Only `settle` has a default, so that an app cannot forget to export or erase its data.

    The functions are called outside any transaction, and work in short ones of their own.
    They must be safe to repeat, because `kosynka cleanup` calls them again after an interruption.
    """

    export: ExportSection | None
    # Higher apps are called first. The player is already hidden.
    erase_player: Callable[[Player], None]
    # Called after all of the application's players have been erased.
    erase_world: Callable[[Application], None]
    # `merge(source, target)` moves what the target inherits, and lower apps are called first.
    # `erase_player(source)` then removes the rest. Either player may be hidden by now.
    merge: Callable[[Player, Player], None] | None
    # Finishes work that was put off, so that the player's row is up to date before it is shown.
    settle: Callable[[Player], None] | None = None


_registered: list[PlayerData] = []


def register_player_data(data: PlayerData) -> None:
    """Call this from `AppConfig.ready()`."""
    _registered.append(data)


def player_data() -> list[PlayerData]:
    """In the order of `INSTALLED_APPS`, which has the higher apps first."""
    return list(_registered)
