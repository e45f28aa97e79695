"""This package decides who may come in, by the minimum age and the list of excluded people."""
