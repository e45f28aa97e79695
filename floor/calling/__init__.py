"""This subject starts games, calls balls, and puts mistakes in play right."""
