"""These selectors read the set-up, and find what is wrong with it or missing from it."""
