"""This package runs the hall as a service of systemd, on Linux."""
