"""These modules gather what the caller's console shows."""
