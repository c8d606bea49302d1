"""What a news source lists, in the one shape that every format is read into."""

from dataclasses import dataclass

from newsloom.records import Moment


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One article as its source shows it. Texts are plain and links are absolute.

    `complete` says that `text` is the whole article. `outlet` is the address of the site that
    wrote it, where an aggregator's own link hides that.
    """

    title: str = ""
    text: str = ""
    complete: bool = False
    link: str | None = None
    guid: str | None = None
    published: Moment | None = None
    outlet: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    """`site` is the address of the home page that the source names as its own."""

    title: str | None
    site: str | None
    entries: tuple[Entry, ...]
