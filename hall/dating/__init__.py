"""This package watches the server's clock, and lets a manager confirm or mend the date."""
