"""These modules sell Turbo cards, run the games and pay their winners."""
