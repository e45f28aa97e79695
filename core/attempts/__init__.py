"""This package lets a screen find out what became of a write whose answer was lost."""
