"""These models record drawers, and the moves and counts of cash."""
