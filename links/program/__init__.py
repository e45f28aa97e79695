"""This subject gives each hall's own program the terms of its links."""
