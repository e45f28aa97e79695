"""These pure rules value Canadian and U.S. cash."""
