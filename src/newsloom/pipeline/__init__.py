"""The stages, and the two runners that take every item through them."""
