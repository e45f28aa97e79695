"""This subject closes a part, divides what was won into prize slips, and pays them."""
