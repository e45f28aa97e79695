"""This package holds the audit chain, and the checks that it is whole."""
