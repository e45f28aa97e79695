"""These shapes are the requests and answers about prizes and control sheets."""
