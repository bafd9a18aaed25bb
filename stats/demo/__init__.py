"""Made-up players and their games, so that a new install has charts and leaderboards to show."""
