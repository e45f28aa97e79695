"""These are the manager's pages for tonight's sessions and their close."""
