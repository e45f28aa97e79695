"""This subject plays a linked game, at its host and in each hall."""
