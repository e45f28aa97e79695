"""These pure rules cover account codes, spending limits and the dealing of faces."""
