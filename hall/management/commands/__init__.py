"""These commands serve, back up, restore and check a hall."""
