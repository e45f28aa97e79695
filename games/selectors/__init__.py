"""These selectors read perms, patterns and games."""
