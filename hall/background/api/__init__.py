"""These routes serve the background jobs."""
