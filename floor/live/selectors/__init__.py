"""These modules build the snapshot of the hall that every screen is sent."""
