"""The page from which a manager connects and tests the stations."""
