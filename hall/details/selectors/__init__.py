"""These selectors read the hall's record, and the names that things once had."""
