"""This subject is how each month's proceeds are shared."""
