"""This package follows cash through the drawers, the safe and the bank."""
