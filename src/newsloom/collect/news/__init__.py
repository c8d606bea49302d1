"""Feeds and news sitemaps.

`collector` takes one poll through the others: it fetches the listing, makes articles of its
entries, reconciles them with those already known, and reads the pages of the new ones.
"""
