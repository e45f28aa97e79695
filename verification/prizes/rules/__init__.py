"""These pure rules work out awards, shares and payments."""
