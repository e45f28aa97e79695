"""These modules read a player's own play, and find the accounts that have gone idle."""
