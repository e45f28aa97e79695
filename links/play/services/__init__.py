"""These services play a linked game: at its host, and in each member."""
