"""These modules award, change and pay prizes."""
