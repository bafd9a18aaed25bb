"""Sent inside the transaction, with the player's row locked."""

from django.dispatch import Signal

# Each of these carries the saved `game`.
game_ended = Signal()  # a game that was started has been won or abandoned
disqualification_changed = Signal()  # `disqualified` has just been set or cleared
round_played = Signal()  # the player has moved, taken a hint or given up in a contest's game

games_deleting = Signal()  # `player` and `game_ids`, just before the rows go
