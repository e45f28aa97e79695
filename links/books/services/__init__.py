"""These services move a link's money."""
