"""MR-SAT beside its peers. docs/benchmarks.md has the commands and the figures."""
