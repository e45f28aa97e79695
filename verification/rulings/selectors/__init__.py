"""These modules work out a new ruling and describe it, without applying it."""
