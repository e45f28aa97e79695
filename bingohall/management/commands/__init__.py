"""These commands run the server, and show its certificates."""
