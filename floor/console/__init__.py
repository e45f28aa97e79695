"""This subject is the caller's console, which says what to do and say next."""
