"""These models record sales and attendance."""
