"""This app keeps the hall's expenses, shares out its proceeds and closes its months."""
