"""This package registers pages, guards them by role, and limits how often things are tried."""
