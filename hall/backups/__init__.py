"""This package writes, checks and restores backups. docs/backups.md gives the file's format."""
