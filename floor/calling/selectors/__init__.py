"""These modules read a game's state, its corrections and its printed sheets."""
