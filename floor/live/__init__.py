"""The push path: from a commit, through one snapshot, to every screen in the hall."""
