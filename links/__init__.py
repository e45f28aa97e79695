"""This app is linked games: several halls, one run of balls, one big prize."""
