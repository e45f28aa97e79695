"""This package holds the command that replaces Django's `migrate`."""
