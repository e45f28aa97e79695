"""These selectors read refunds, and value the paper that a player hands back."""
