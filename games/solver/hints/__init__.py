"""Strong hints: determinization and rollouts, compiled."""
