"""This package keeps the hall's written policies, which the game guide prints."""
