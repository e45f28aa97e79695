"""These commands export and import the set-up file."""
