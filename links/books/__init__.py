"""This subject is a link's money: its prizes, its pot and its settlement."""
