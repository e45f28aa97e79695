"""These pages put play right, and show a session's draws and records."""
