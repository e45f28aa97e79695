"""These routes open, end, sum up and close a session."""
