"""These selectors read the state of the hall's backups."""
