"""These services write the catalogue, sessions, charities and incidents."""
