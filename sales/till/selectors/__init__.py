"""These selectors read sales, prices and attendance."""
