"""These pages are for the paymaster and for those who check the payouts."""
