"""These services make, seal and restore backups."""
