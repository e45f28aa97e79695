"""These selectors read vouchers, and what is left to pay."""
