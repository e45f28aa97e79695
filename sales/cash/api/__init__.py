"""These routes move and count cash."""
