"""Raffles sell numbered tickets for a draw: the 50/50, and Catch the Ace."""
