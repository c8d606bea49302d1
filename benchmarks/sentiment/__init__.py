"""Benchmarks of the sentiment models. Run each as `python -m benchmarks.sentiment.NAME DATA`."""
