"""This app provides the sample hall, the practice hall with its robots, and the simulator."""
