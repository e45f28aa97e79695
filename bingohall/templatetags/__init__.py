"""This package holds the template tags of the server's own parts."""
