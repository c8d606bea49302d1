"""Adding and removing sources, and how each is doing."""
