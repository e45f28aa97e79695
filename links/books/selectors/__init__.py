"""These selectors read a link's money."""
