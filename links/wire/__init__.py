"""This subject stores the messages between halls, and carries them."""
