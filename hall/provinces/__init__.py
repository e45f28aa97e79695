"""Each province's rules of play are in a module of its own, which `registry.py` lists."""
