"""This package holds the template tag that shows a new hall its next step."""
