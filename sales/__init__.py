"""This app takes the hall's money: the till, cash, paper stock, player accounts and the door."""
