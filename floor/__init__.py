"""This app runs a session on the floor, from its opening through its games to its close."""
