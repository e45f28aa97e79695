"""This package defines the sections of the set-up file, and reads the file."""
