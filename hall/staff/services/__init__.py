"""These services manage staff, approvals, the lockout and tokens."""
