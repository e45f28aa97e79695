"""What the benchmarks share: processes, staff at work, and screens."""
