"""A table's rows as articles or posts."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from newsloom.identity import article_id, host_of, post_id
from newsloom.records import Article, Kind, Post
from newsloom.tables import cells
from newsloom.tables.columns import ANY, ARTICLE, POST, attribute_of, match_columns
from newsloom.tables.date_column import DateColumn
from newsloom.tables.flat_records import Record, flatten
from newsloom.tables.limits import MAX_ROW_CHARACTERS
from newsloom.tables.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.tables.refusals import Refusal
from newsloom.tables.table import Row, Table

_POST_ONLY_FIELDS = {"platform", "reply_to", "quote_of", "repost", "bot"}
_POST_ONLY_WORDS = {"tweet", "post", "comment", "age", "gender"}


@dataclass(frozen=True, slots=True)
class ItemRow:
    """`cells` is the row that the item was made from."""

    item: Article | Post
    extra: Mapping[str, str | None]
    cells: Row

    @property
    def line(self) -> int:
        return self.cells.line


class ItemTable:
    """A file's items, read anew by each iteration. `progress` runs from 0 to 1 as they are."""

    def __init__(
        self,
        table: Table,
        kind: Kind,
        first_seen: datetime,
        options: ReadOptions,
        also: Sequence[str],
    ) -> None:
        self.kind = kind
        self._table, self._first_seen, self._also = table, first_seen, also
        self._dates = DateColumn(table, options)

    @property
    def progress(self) -> float:
        return self._table.progress

    def __iter__(self) -> Iterator[ItemRow | Refusal]:
        build = self._article if self.kind == "article" else self._post
        for row in self._table:
            if isinstance(row, Refusal):
                yield row
                continue
            try:
                item = build(row)
            except ValueError as error:
                yield Refusal(self._table.name, row.line, str(error))
            else:
                yield ItemRow(item, {field: row[field] for field in self._also}, row)

    def _article(self, row: Row) -> Article:
        title, text = " ".join(_prose(row, "title").split()), _prose(row, "text")
        if not (title or text):
            raise ValueError("the row has no title and no text")
        url, external_id = cells.as_name(row.raw("url")), cells.as_id(row.raw("id"))
        publisher = cells.as_name(row.raw("publisher"))
        # A `source` column often holds the site's address where a name is expected.
        if publisher is None or "://" in publisher:
            address = publisher or url
            publisher = host_of(address) if address else None
        published = self._dates.moment(row)
        date = published.isoformat() if published else None
        return Article(
            id=article_id(url, external_id, title, text, publisher, date),
            first_seen=self._first_seen,
            title=_unescaped(title),
            text=text,
            published=published,
            url=url,
            publisher=publisher,
            lang=cells.as_language(row.raw("lang")),
            external_id=external_id,
            source=self._table.name,
        )

    def _post(self, row: Row) -> Post:
        text, links = _prose(row, "text"), cells.as_links(row.raw("links"))
        quote_of = cells.as_reference(row.raw("quote_of"))
        repost = cells.as_flag(row.raw("repost"), "repost")
        if not (text or links or quote_of or repost):
            raise ValueError("the row has no text and no link")
        url, external_id = cells.as_name(row.raw("url")), cells.as_id(row.raw("id"))
        author = cells.as_id(row.raw("author"))
        published = self._dates.moment(row)
        date = published.isoformat() if published else None
        shared = () if text else (quote_of, *links)
        return Post(
            id=post_id(url, author, text, external_id, date, *shared),
            first_seen=self._first_seen,
            text=_unescaped(text),
            published=published,
            url=url,
            lang=cells.as_language(row.raw("lang")),
            external_id=external_id,
            source=self._table.name,
            author=author,
            platform=cells.as_name(row.raw("platform")),
            place=cells.as_name(row.raw("place")),
            links=links,
            reply_to=cells.as_reference(row.raw("reply_to")),
            quote_of=quote_of,
            repost=repost,
            bot=cells.as_flag(row.raw("bot"), "bot"),
            attributes=_attributes(row.record),
        )


def read_items(
    path: str | PathLike[str],
    *,
    kind: Kind | None = None,
    first_seen: datetime,
    options: ReadOptions = DEFAULT_OPTIONS,
    also: Sequence[str] = (),
) -> ItemTable:
    """Opens a table of articles or posts; without a `kind`, its columns say which.

    `also` names further fields that it must have, which each row gives in `extra`. `TableError`
    is raised here or, for damage further down the file, while iterating.
    """
    table = Table(Path(path), also, options)
    kind = kind or _infer_kind(table.names, options.columns)
    aliases = ARTICLE if kind == "article" else POST
    table.select([*aliases, *also], {**ANY, **aliases})
    table.require(*(["title", "text"] if kind == "article" else ["text"]))
    for field in also:
        table.require(field)
    return ItemTable(table, kind, first_seen, options, also)


def read_articles(
    path: str | PathLike[str], options: ReadOptions = DEFAULT_OPTIONS
) -> Iterator[Article]:
    """A table's articles, first seen now. A row that cannot be used is a warning."""
    for row in read_items(path, kind="article", first_seen=datetime.now(UTC), options=options):
        if isinstance(row, Refusal):
            warnings.warn(str(row), stacklevel=2)
        elif isinstance(row.item, Article):
            yield row.item


def _infer_kind(names: Sequence[str], chosen: Mapping[str, str]) -> Kind:
    found = match_columns(ANY, names, ANY, chosen)
    if "title" in found:
        return "article"
    if (
        found.keys() & _POST_ONLY_FIELDS
        or ("author" in found and "publisher" not in found)
        or any(name.partition("_")[0] in _POST_ONLY_WORDS for name in names)
    ):
        return "post"
    return "article"


def _prose(row: Row, field: str) -> str:
    text = row[field] or ""
    if len(text) > MAX_ROW_CHARACTERS:
        raise ValueError(f"the {field} is over the limit of {MAX_ROW_CHARACTERS:,} characters")
    return text


def _unescaped(text: str) -> str:
    """Networks and feeds escape these signs, and tables keep that. Ids are made before this."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _attributes(record: Record) -> dict[str, str]:
    # In CSV, an `attributes` object is one cell of JSON.
    if isinstance(packed := record.get("attributes"), str):
        with suppress(ValueError, RecursionError):
            record = flatten({"attributes": json.loads(packed)}) | record
    return {
        attribute: value
        for name, cell in record.items()
        if (attribute := attribute_of(name)) and (value := cells.as_id(cell))
    }
