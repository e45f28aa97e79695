"""These modules are what the benchmarks share: processes, staff at work, and screens."""
