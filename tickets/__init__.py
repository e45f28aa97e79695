"""This app sells what is not bingo paper: break-open tickets, by the deal."""
