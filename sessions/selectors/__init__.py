"""These selectors read the schedule, the sessions and their charities."""
