"""The halls that are measured. Only these modules, run as a child process, load Django."""
