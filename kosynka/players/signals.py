"""Sent inside the transaction, with the player's row locked. Each carries `player`."""

from django.dispatch import Signal

player_leaving = Signal()  # just before the player and all their rows are deleted
ban_changed = Signal()  # just after `is_banned` has changed
