"""Django finds this app's template tags here."""
