"""These template tags let a side game add its parts to shared pages."""
