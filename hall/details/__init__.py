"""This package holds the hall's own record, and sets up a new hall."""
