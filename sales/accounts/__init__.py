"""This package keeps players' accounts: their balances, limits, devices and dealt faces."""
