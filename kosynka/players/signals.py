"""Sent inside the transaction, with the player's row locked. Each carries `player`."""

from django.dispatch import Signal

ban_changed = Signal()  # just after `is_banned` has changed
player_deleted = Signal()  # just after `deleted_at` is set; their games are erased later
