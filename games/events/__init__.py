"""The event feed: what has happened in an application's world, for its server to read."""
