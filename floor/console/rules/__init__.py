"""These pure rules choose the caller's next step, and the words to say for it."""
