"""These routes give the snapshot, pause the hall and post messages."""
