"""This package is the Windows service, and what its installer and shortcuts run."""
