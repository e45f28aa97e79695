"""These modules tally the money that is not bingo's, and each month's statement."""
