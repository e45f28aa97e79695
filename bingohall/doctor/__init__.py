"""This package checks the PC and the hall's data, and says how to mend each fault."""
