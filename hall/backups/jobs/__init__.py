"""These background jobs make and seal backups."""
