"""These routes track paper and Braille cards."""
