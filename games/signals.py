"""Sent inside the transaction, with the player's row locked. Each carries the saved `game`."""

from django.dispatch import Signal

game_ended = Signal()  # a game that was started has been won or abandoned
disqualification_changed = Signal()  # `disqualified` has just been set or cleared
