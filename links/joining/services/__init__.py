"""These services make, join and leave links."""
