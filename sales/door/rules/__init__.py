"""These pure rules check ages and compare names."""
