"""These services write patterns, perms, programs and the call log."""
