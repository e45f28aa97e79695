"""This subject is the steps that end a month, and its signatures."""
