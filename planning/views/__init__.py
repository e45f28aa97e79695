"""These pages are the set-up editors."""
