"""These routes are the ones that a player's device calls."""
