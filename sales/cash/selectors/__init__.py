"""These selectors read what the drawers and the safe should hold."""
