"""These routes serve the API's own schema, and settle writes whose answers were lost."""
