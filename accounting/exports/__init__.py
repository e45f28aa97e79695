"""This subject writes the ledger as files for the bookkeeper's program."""
