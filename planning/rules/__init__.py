"""These pure rules check programs, cost them, and describe what an edit changes."""
