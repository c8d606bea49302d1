"""Which articles a listing shows, and which of them need their page."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urldefrag

from newsloom.collect.formats.listing import Entry, Listing
from newsloom.collect.news.publishers import publisher_of
from newsloom.credentials import display_url, without_credentials_of, without_login
from newsloom.identity import article_id, canonical_url, page_address
from newsloom.records import Article, ItemId


@dataclass(frozen=True, slots=True)
class ListedArticle:
    """An article as the listing has it, and the page to fetch if that is only a teaser."""

    article: Article
    page: str | None


def listed_articles(listing: Listing, source_url: str, now: datetime) -> list[ListedArticle]:
    """Each article of the listing once, the oldest first."""
    shared_pages = _pages_of_many(listing.entries) | {page_address(source_url)}
    shared_guids = {
        guid
        for guid, entries in _grouped(listing.entries, lambda entry: entry.guid).items()
        if len(_titles(entries)) > 1
    }
    feed_address, source = without_login(source_url), display_url(source_url)
    own_names = {publisher_of(url, listing.title) for url in (listing.site, source_url) if url}

    found: dict[ItemId, ListedArticle] = {}
    for entry in listing.entries:
        url = entry.link and without_credentials_of(source_url, entry.link)
        guid = entry.guid and without_credentials_of(source_url, entry.guid)
        address = page_address(entry.link)
        has_page = address is not None and address not in shared_pages
        if guid and entry.guid not in shared_guids:
            own_name = canonical_url(guid, keep_fragment=True) or guid
        else:
            own_name = entry.title or entry.text
        publisher = publisher_of(entry.outlet or url or listing.site or source_url, listing.title)
        # However long, what a feed says about another site's page is not that page's text.
        teaser = has_page and not (entry.complete and publisher in own_names)
        article = Article(
            id=article_id(url if has_page else None, feed_address, own_name),
            first_seen=now,
            title=entry.title,
            text=entry.text,
            teaser=teaser,
            published=entry.published,
            url=None if address == page_address(source_url) else url,
            external_id=guid,
            publisher=publisher,
            source=source,
        )
        # An aggregator's opaque link leads to the article only by way of JavaScript.
        page = entry.link if teaser and not entry.outlet else None
        found.setdefault(article.id, ListedArticle(article, page))
    return sorted(found.values(), key=lambda each: each.article.time)


def _pages_of_many(entries: Iterable[Entry]) -> set[str | None]:
    """Pages that different entries point to, such as a live blog, identify none of them.

    Two titles for the very same link are more likely one article with a rewritten headline.
    """
    shared: set[str | None] = set()
    for page, group in _grouped(entries, lambda entry: page_address(entry.link)).items():
        titles = _titles(group)
        anchors = {urldefrag(entry.link or "").fragment for entry in group}
        if len(titles) > 2 or (len(titles) > 1 and len(anchors) > 1):
            shared.add(page)
    return shared


def _grouped(
    entries: Iterable[Entry], key: Callable[[Entry], str | None]
) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        if name := key(entry):
            groups[name].append(entry)
    return groups


def _titles(entries: Iterable[Entry]) -> set[str]:
    return {entry.title or entry.text for entry in entries}
