"""These commands edit the set-up."""
