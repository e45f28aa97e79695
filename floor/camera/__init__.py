"""The ball camera: its live picture on the monitors, and a still of each call."""
