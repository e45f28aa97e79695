"""This package does slow work in a child process, because a busy thread would delay the balls.

`launcher` starts every child, `child` is the program that each one runs, and `parent` uses the two
for slow reads of the hall.
"""
