"""Moods: MR-SAT."""
