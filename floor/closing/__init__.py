"""This subject opens, ends and closes a session, and sums it up for those who sign."""
