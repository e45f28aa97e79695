"""These commands import a perm, show a face and work out odds."""
