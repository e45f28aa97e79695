"""These modules play linked games on real servers, and check them. None imports the product."""
