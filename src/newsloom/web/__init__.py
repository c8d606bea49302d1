"""The desk and its JSON API."""

from newsloom.web.app import create_app

__all__ = ["create_app"]
