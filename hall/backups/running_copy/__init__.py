"""This package keeps the running copy: a backup on the second disk, and every change since.

docs/second-disk.md describes it, and says why it is made this way.
"""
