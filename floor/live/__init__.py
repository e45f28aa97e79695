"""This subject carries each commit, as one snapshot, to every screen in the hall."""
