"""Newsloom from a notebook or a script. See docs/library.md."""

from newsloom.library.news import News

__all__ = ["News"]
