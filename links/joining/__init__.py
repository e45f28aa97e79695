"""This subject is a link itself: its terms, its halls, and their invitations and keys."""
