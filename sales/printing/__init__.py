"""Slips, which are laid out once and printed by the browser or by an ESC/POS printer."""
