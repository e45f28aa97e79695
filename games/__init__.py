"""This app holds what bingo is played with: patterns, perms, programs, games and the call log."""
