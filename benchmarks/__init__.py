"""Speed, as ratios measured in one run. docs/benchmarks.md gives the method."""
