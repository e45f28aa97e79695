"""This subject is the public monitors, which show the ball, the board and the prizes."""
