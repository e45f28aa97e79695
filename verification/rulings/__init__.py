"""This subject judges a game again after a correction, and books the difference."""
