"""These pages sign staff in, and manage staff and tokens."""
