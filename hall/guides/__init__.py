"""The guide to each job, shown at its station from the pages of docs/guides/."""
