"""This app works out what returned paper is worth, and records each refund."""
