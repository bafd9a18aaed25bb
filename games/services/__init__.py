"""One plain function for each thing a player does. Each owns its transaction."""
