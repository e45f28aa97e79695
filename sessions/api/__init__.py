"""These routes serve sessions, charities and incidents."""
