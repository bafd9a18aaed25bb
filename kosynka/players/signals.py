"""Each signal is sent inside the transaction. One about a player has their row locked."""

from enum import Enum, auto

from django.dispatch import Signal


class Cause(Enum):
    """Why an account is deleted."""

    OWN_REQUEST = auto()
    KEY_OR_OPERATOR = auto()
    MERGED = auto()  # `player_merged` has just been sent
    WORLD_DELETED = auto()


# `player`, just after `is_banned` has changed.
ban_changed = Signal()
# `player` and `cause`, just after the account is hidden. The instance still has its `external_id`.
player_deleted = Signal()
# `player` (who stays), `source` (who goes) and `from_external_id`, before any game has moved.
# When a player only takes a new external id, `source` is `player`.
player_merged = Signal()
# `application`, `old` and `new`, with the application's row locked and before the members move.
group_renamed = Signal()
