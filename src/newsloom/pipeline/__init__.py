"""The stages, and the runner that takes every item through them."""
