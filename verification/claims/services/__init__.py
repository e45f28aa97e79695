"""These modules declare, verify, amend and withdraw claims."""
