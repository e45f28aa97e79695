"""This app holds the set-up editors, the program checks and the set-up file."""
