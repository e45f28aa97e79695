"""This package holds the staff: their roles, sign-ins, PINs, approvals and tokens."""
