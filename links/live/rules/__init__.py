"""These pure rules word a linked game for the room and for its caller."""
