"""MR-SAT beside its peers. docs/moods.md has the commands and the figures."""
