"""This package holds the template library that every page shares."""
