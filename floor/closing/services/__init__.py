"""These modules open, end and close a session."""
