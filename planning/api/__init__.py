"""These routes read and edit the hall's set-up."""
