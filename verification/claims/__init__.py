"""This subject takes a bingo from the shout to its verdict."""
