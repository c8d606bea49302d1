"""Cross-validation, its scores, and the paper's experiments."""
