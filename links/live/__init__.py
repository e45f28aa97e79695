"""This subject shows a linked game to one hall: its monitors, devices, console and managers."""
