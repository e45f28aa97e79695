"""These selectors read where paper and Braille cards are."""
