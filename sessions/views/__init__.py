"""These pages show charities and incidents."""
