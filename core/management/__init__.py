"""This package holds the base of the hall's commands, and its own `migrate`."""
