"""These modules read a session's progress, checklist and closing summary."""
