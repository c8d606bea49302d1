"""Benchmarks of the stories. Run each as `python -m benchmarks.stories.NAME DATA`."""
