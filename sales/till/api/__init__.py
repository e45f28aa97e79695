"""These routes serve the till and the price board."""
