"""Articles and posts, and what analysis says of each."""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar, Literal, TypeAlias

ItemId: TypeAlias = str
StoryId: TypeAlias = str
Kind: TypeAlias = Literal["article", "post"]
Precision: TypeAlias = Literal["second", "minute", "day", "month", "year"]
Polarity: TypeAlias = Literal["negative", "neutral", "positive"]
ShareReason: TypeAlias = Literal["repost", "bare link", "echo", "publisher", "bot"]


@dataclass(frozen=True, slots=True)
class Moment:
    """A date as exact as its source gave it: some instant from `at` until just before `end`."""

    at: datetime
    precision: Precision = "second"

    @property
    def end(self) -> datetime:
        match self.precision:
            case "year":
                return self.at + timedelta(days=365 + calendar.isleap(self.at.year))
            case "month":
                return self.at + timedelta(days=calendar.monthrange(self.at.year, self.at.month)[1])
        return self.at + timedelta(**{f"{self.precision}s": 1})

    def isoformat(self) -> str:
        """ISO 8601, cut to the precision: `2016`, `2016-05-13` or `2016-05-13T09:30+00:00`."""
        if self.precision in ("second", "minute"):
            return self.at.isoformat(timespec=f"{self.precision}s")
        return self.at.isoformat()[: {"day": 10, "month": 7, "year": 4}[self.precision]]


@dataclass(frozen=True, slots=True)
class Placement:
    """Where an item went, and why.

    An article joins or founds a story. A post is linked by its link, as a reply, as a quote, or
    by its text. Either can be put in place by an editor. `nearest` is the item that drew it there.
    """

    story: StoryId
    rule: Literal["join", "found", "link", "reply", "quote", "text", "editor"]
    score: float = 1.0
    nearest: ItemId | None = None
    evidence: Mapping[str, float] = field(default_factory=dict)

    @property
    def original(self) -> ItemId | None:
        """The article that this one was placed beside for being its copy."""
        return self.nearest if "copy" in self.evidence else None


@dataclass(frozen=True, slots=True)
class Sentiment:
    label: Polarity
    probabilities: Mapping[Polarity, float]


@dataclass(frozen=True, slots=True)
class Mention:
    """A name or date in a text. `type` is PER, ORG, LOC, MISC or DATE."""

    start: int
    end: int
    text: str
    type: str


@dataclass(frozen=True, slots=True)
class Revision:
    """A headline that an article had until it was seen with another."""

    title: str
    until: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """What articles and posts have in common.

    `id` comes from `newsloom.identity`; `external_id` is the id that the source gave; `source` is
    the feed's URL or, for an `imported` item, the file's name; `lang` is a lower-case ISO 639
    code.
    """

    kind: ClassVar[Kind]

    id: ItemId
    first_seen: datetime
    text: str = ""
    published: Moment | None = None
    url: str | None = None
    lang: str | None = None
    external_id: str | None = None
    source: str | None = None
    imported: bool = False
    placement: Placement | None = None

    @property
    def story(self) -> StoryId | None:
        return self.placement.story if self.placement else None

    @property
    def time(self) -> datetime:
        """When the item counts as having happened. A date in the future is not believed."""
        return min(self.published.at, self.first_seen) if self.published else self.first_seen


@dataclass(frozen=True, slots=True, kw_only=True)
class Article(Item):
    """One piece of news. `teaser` marks a text that is only the feed's summary of the page."""

    kind: ClassVar[Kind] = "article"

    title: str = ""
    publisher: str | None = None
    teaser: bool = False
    revisions: tuple[Revision, ...] = ()
    copy_of: ItemId | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Post(Item):
    """One social message. `reply_to` and `quote_of` hold another post's external id or URL.

    `counts` has those of `likes`, `reposts`, `replies` and `quotes` that the network gave.

    A share has no `sentiment`; nor has a post in a language that no model was trained for. A
    `detached` post was taken out of its story by an editor, and joins no other.
    """

    kind: ClassVar[Kind] = "post"

    author: str | None = None
    platform: str | None = None
    place: str | None = None
    links: tuple[str, ...] = ()
    reply_to: str | None = None
    quote_of: str | None = None
    repost: bool = False
    bot: bool = False
    counts: Mapping[str, int] = field(default_factory=dict)
    edited: datetime | None = None
    attributes: Mapping[str, str] = field(default_factory=dict)
    detached: bool = False
    share: ShareReason | None = None
    sentiment: Sentiment | None = None
