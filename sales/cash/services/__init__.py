"""These services move and count cash."""
