"""Newsloom weaves articles and posts into stories as they arrive."""
