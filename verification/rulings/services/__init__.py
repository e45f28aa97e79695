"""These modules hold the prizes that are in doubt, and apply a new ruling."""
