"""Where the later addresses of articles are kept."""

from newsloom.records import ItemId
from newsloom.store.protocol import DocumentStore
from newsloom.store.shelf import Shelf


def article_aliases(store: DocumentStore) -> Shelf[ItemId]:
    """From the id that a changed link would give, to the id that the article has."""
    return Shelf(store, "article-aliases", ItemId)
