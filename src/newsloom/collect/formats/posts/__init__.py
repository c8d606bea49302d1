"""Each network's data as posts. These read what its API answers and what was saved of that."""
