"""These routes print slips."""
