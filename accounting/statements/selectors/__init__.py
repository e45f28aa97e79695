"""These selectors read the terms of sharing, and work out statements."""
