"""Signals about games. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# Each of these carries the saved `game`, and its player's row is locked.
game_ended = Signal()  # a game that was started has been won or abandoned
game_judged = Signal()  # its `luck` or `evidence` has been stored; sent once for a game
disqualification_changed = Signal()  # `disqualified` has just been set or cleared
round_played = Signal()  # the player has moved, taken a hint or given up in a contest's game

locking_for_deletion = Signal()  # `game_ids`, before their player's row is locked
games_deleting = Signal()  # `player` and `game_ids`, with that lock, just before the rows go
