"""These are the pure rules of sessions."""
