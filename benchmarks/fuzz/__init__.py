"""This package fuzzes the API of a throw-away hall. Run it with `scripts/fuzz`."""
