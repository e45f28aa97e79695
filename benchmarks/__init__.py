"""These benchmarks measure the figures in docs/performance.md. Run them with `scripts/bench`."""
