"""The running copy: a backup on the second disk, and every row that has changed since.

docs/second-disk.md describes it, and says why it is made this way.
"""
