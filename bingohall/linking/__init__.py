"""This package carries messages between linked halls: the host's port, and a member's calls."""
