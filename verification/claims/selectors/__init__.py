"""These modules read claims, closes and the game in play."""
