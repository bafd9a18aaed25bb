"""Sent inside the transaction, with the player's row locked. It carries `player`."""

from django.dispatch import Signal

ban_changed = Signal()  # just after `is_banned` has changed
