"""These commands move paper and lend Braille cards."""
