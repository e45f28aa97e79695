"""These pages show paper stock and Braille cards."""
