"""This subject voids a receipt, and lowers any prize that it had raised."""
