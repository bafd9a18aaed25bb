"""The base of the admin panel. It knows nothing of games: apps add to it through `registry`."""
