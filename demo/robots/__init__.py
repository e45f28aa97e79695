"""These robots work every job through the real services, while a robot crowd plays.

Each decides what to do from the database, so any of them can stop, be restarted, or give way to
a person at any point. `night` runs them on its own clock, and `demo.practice.shift` live.
"""
