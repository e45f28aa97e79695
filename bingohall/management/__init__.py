"""Django finds this app's commands in this package."""
