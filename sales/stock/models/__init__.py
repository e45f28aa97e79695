"""These models record paper stock and loans of Braille cards."""
