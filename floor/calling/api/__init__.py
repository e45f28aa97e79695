"""These routes call games, keep their records and correct them."""
