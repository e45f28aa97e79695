"""This subject is expenses, other income, and payment of what the hall owes."""
