"""This package sells: it prices baskets, and records receipts, voids and runners' sales."""
