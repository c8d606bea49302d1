"""What a news source lists, in the one shape that every format is read into."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urljoin

from newsloom.records import Moment

_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)
_CUT_SHORT = re.compile(
    r"(…|\.\.\.)\W*$|\[(…|\.\.\.)\]|(read|continue) (more|reading|the (full|rest))"
    r"|weiterlesen|lire la suite|leer más|seguir leyendo|читать (далее|дальше|полностью)",
    re.IGNORECASE,
)
# A content element is meant for the whole article, a description for a summary of it.
_WHOLE_CONTENT_CHARACTERS = 600
_WHOLE_DESCRIPTION_CHARACTERS = 2000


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
    """`site` is the home page that the source names as its own, and `address` its own URL.

    `parts` are the sitemaps that an index names, the likeliest to hold news first.
    """

    kind: Literal["feed", "sitemap"] = "feed"
    title: str | None = None
    site: str | None = None
    address: str | None = None
    entries: tuple[Entry, ...] = ()
    parts: tuple[str, ...] = ()


def absolute_link(link: str | None, base: str | None) -> str | None:
    """None unless it is, or becomes, an http or https link."""
    try:
        link = link and urljoin(base or "", link.strip())
    except ValueError:
        return None
    return link if link and _WEB_LINK.match(link) else None


def is_whole(text: str, content: str) -> bool:
    """Whether an entry's longest text is the article. `content` is what it offers as such."""
    long_enough = (
        len(content) >= _WHOLE_CONTENT_CHARACTERS or len(text) >= _WHOLE_DESCRIPTION_CHARACTERS
    )
    return long_enough and not _CUT_SHORT.search(text[-300:])
