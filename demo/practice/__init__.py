"""This package runs a practice hall, in which people learn beside robots in real time."""
