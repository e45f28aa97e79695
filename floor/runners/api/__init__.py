"""These routes serve runners, and sales that are entered late."""
