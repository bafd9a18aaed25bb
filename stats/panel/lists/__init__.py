"""What the lists of players, games, groups and history have in common."""
