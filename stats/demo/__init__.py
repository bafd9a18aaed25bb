"""Made-up players and their games, so that a newcomer sees living charts and leaderboards."""
