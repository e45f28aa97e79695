"""These robots handle the money that is not bingo's: goods, tickets, raffles and the office's."""
