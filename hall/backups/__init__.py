"""The backup file: writing one, checking one and loading one. docs/backups.md gives the format."""
