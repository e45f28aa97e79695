"""This subject keeps what the room is looking at: the game, any pause and any message."""
