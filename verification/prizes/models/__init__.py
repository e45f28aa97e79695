"""These models record what is owed to winners, and how it was paid."""
