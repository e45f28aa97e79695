"""These routes serve backups and the recovery key."""
