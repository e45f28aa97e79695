"""These modules read prizes, cheques and control sheets."""
