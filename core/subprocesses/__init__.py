"""Work that is done in a child process, because a busy thread would take turns with the caller's.

`launcher` starts every child, `child` is the program that each one runs, and `parent` uses the
two for slow reads of the hall.
"""
