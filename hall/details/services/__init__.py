"""These services create the hall and change its house rules."""
