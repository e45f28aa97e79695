"""Slow reads, done one at a time in a child process of the lowest priority.

    pdf = aside(paper_of, printing.id)

A busy thread would take turns with the caller's. The function must be importable by name, and its
arguments and answer picklable. It sees the hall at one moment, and may not write.
"""
