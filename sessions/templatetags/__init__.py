"""These template tags give any page a session's charity, and the names of its time."""
