"""These routes manage patterns and perms."""
