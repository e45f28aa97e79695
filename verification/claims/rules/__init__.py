"""These pure rules say who may win a game, and what the caller does next."""
