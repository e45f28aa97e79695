"""This subject settles a player's claim to a part that has already closed."""
