"""The benchmark behind `make bench`. docs/benchmarks.md describes its method."""
