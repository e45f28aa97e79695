"""These routes serve the practice panel and load the sample set-up."""
