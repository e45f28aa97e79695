"""The report of draws and records and the session's pack share these tables."""
