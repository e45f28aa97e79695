"""These modules make the halls that are measured. They load Django, in a child process."""
