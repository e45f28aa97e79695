"""These routes serve the hall's clock."""
