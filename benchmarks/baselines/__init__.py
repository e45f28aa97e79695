"""These are the servers and routes that the hall's timings are compared with."""
