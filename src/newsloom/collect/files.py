"""Saved files other than tables, recognised by their content. Nothing is fetched."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import IO

from newsloom.collect.errors import SourceError, explain
from newsloom.collect.formats.documents import parse_listing
from newsloom.collect.formats.json_feed import is_json_feed
from newsloom.collect.formats.listing import Entry
from newsloom.collect.formats.markup import MAX_MEGABYTES, opening_of, root_of
from newsloom.collect.formats.posts import reddit
from newsloom.collect.formats.posts.findings import Gone
from newsloom.collect.formats.posts.saved import is_network_data, posts_in
from newsloom.collect.formats.saved_page import parse_page
from newsloom.collect.formats.warc import Capture, captures_in
from newsloom.collect.news.listed_articles import listed_articles
from newsloom.collect.news.publishers import publisher_of
from newsloom.credentials import without_login
from newsloom.identity import article_id, page_address
from newsloom.records import Article, Item, Kind, Post
from newsloom.tables import ReadOptions, Refusal, TableError
from newsloom.tables.files import TableFile

_MAX_FILE_MEGABYTES = 50


class SavedFile(TableFile):
    """A file that is unpacked and guarded as a table's is."""

    def __init__(self, path: Path, options: ReadOptions, *, private_chats: bool = False) -> None:
        super().__init__(path, options)
        self.private_chats = private_chats

    def stream(self) -> AbstractContextManager[IO[bytes]]:
        return self._bytes()

    def document(self) -> bytes:
        limit = _MAX_FILE_MEGABYTES * 1_000_000
        with self.stream() as stream:
            body = stream.read(limit + 1)
        if len(body) > limit:
            raise SourceError(f"It is over the limit of {_MAX_FILE_MEGABYTES} MB for its format.")
        return body


@dataclass(frozen=True, slots=True)
class FileFormat:
    """`recognises` sees the first 64 kB, unpacked. `read` may raise `SourceError` for the file."""

    name: str
    kind: Kind
    recognises: Callable[[bytes], bool]
    read: Callable[[SavedFile, datetime], Iterator[Item | Gone | Refusal]]


def format_of(file: SavedFile) -> FileFormat | None:
    """The first of `FORMATS` to recognise the file. None leaves it to be a table."""
    head = file.head()
    return next((each for each in FORMATS if each.recognises(head)), None)


def _read_listing(file: SavedFile, now: datetime) -> Iterator[Article]:
    listing = parse_listing(file.document(), "")
    if listing.parts:
        raise SourceError("It only names other sitemaps. Give its URL to `newsloom add`.")
    if not listing.entries:
        raise SourceError("It has no entry with a title or a text.")
    for listed in listed_articles(listing, listing.address or listing.site or "", now):
        article = replace(listed.article, source=file.name)
        if not (listing.address or page_address(article.url)):
            # A guid means something only within its feed, and this file does not say which it is.
            article = replace(article, id=article_id(None, article.id, article.title, article.text))
        yield article


def _read_posts(file: SavedFile, now: datetime) -> Iterator[Item | Gone | Refusal]:
    return posts_in(file, now, file.options.zone(), private_chats=file.private_chats)


def _read_reddit_feed(file: SavedFile, now: datetime) -> Iterator[Post | Refusal]:
    for number, found in enumerate(reddit.read_feed(file.document()), start=1):
        if isinstance(found, Post):
            yield replace(found, first_seen=now, source=file.name)
        else:
            yield Refusal(file.name, number, "The entry lacks the shape of Reddit's.")


def _read_page(file: SavedFile, now: datetime) -> Iterator[Article | Refusal]:
    document = file.document()
    try:
        yield _article(parse_page(document), file, now)
    except SourceError as error:
        yield Refusal(file.name, 1, str(error))


def _read_warc(file: SavedFile, now: datetime) -> Iterator[Article | Refusal]:
    last = 0
    try:
        with file.stream() as stream:
            for capture in captures_in(stream):
                last = capture.number
                yield _captured(capture, file, now)
    except (SourceError, TableError) as error:
        yield Refusal(file.name, last + 1, str(error))
    else:
        if not last:
            raise SourceError("The archive holds no HTML page.")


def _captured(capture: Capture, file: SavedFile, now: datetime) -> Article | Refusal:
    if capture.body is None:
        return Refusal(file.name, capture.number, f"The page is over {MAX_MEGABYTES} MB.")
    try:
        return _article(parse_page(capture.body, capture.url, capture.charset), file, now)
    except Exception as error:
        # One page that breaks the extractor must not cost the thousands around it.
        return Refusal(file.name, capture.number, explain(error, capture.url))


def _article(page: Entry, file: SavedFile, now: datetime) -> Article:
    url = page.link and without_login(page.link)
    return Article(
        id=article_id(url, url, page.title, page.text),
        first_seen=now,
        title=page.title,
        text=page.text,
        teaser=not page.complete,
        published=page.published,
        url=url,
        publisher=url and publisher_of(url),
        source=file.name,
    )


def _root(head: bytes) -> str | None:
    """A table may have markup in a cell, but does not begin with it."""
    return root_of(head) if opening_of(head).startswith("<") else None


FORMATS = (
    FileFormat("a web archive", "article", lambda head: head.startswith(b"WARC/"), _read_warc),
    FileFormat("a JSON Feed", "article", is_json_feed, _read_listing),
    FileFormat("a network's data", "post", is_network_data, _read_posts),
    FileFormat("a feed of Reddit", "post", reddit.is_feed, _read_reddit_feed),
    FileFormat("a web page", "article", lambda head: _root(head) == "html", _read_page),
    FileFormat("a feed", "article", lambda head: _root(head) is not None, _read_listing),
)
