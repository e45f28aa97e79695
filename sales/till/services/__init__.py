"""These services record sales and voids."""
