"""These routes serve prizes, cheques, slips and pots' control sheets."""
