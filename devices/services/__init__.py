"""These modules store daubs, claims and purchases, and close idle accounts."""
