"""These routes sign staff in, and manage staff and tokens."""
