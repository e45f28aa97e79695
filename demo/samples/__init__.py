"""This package holds the sample hall's set-up, and loads it into an empty hall."""
