"""The plain data that every other part passes around. All times are aware and in UTC."""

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
        return (
            self.at
            + {
                "second": timedelta(seconds=1),
                "minute": timedelta(minutes=1),
                "day": timedelta(days=1),
                "month": timedelta(days=calendar.monthrange(self.at.year, self.at.month)[1]),
                "year": timedelta(days=365 + calendar.isleap(self.at.year)),
            }[self.precision]
        )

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """What articles and posts have in common.

    `id` comes from `newsloom.identity`; `external_id` is the id that the source gave; `source` is
    the feed's URL or the file's name; `lang` is a lower-case ISO 639 code.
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
    copy_of: ItemId | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Post(Item):
    """One social message. `reply_to` and `quote_of` hold another post's external id or URL.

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
    attributes: Mapping[str, str] = field(default_factory=dict)
    detached: bool = False
    share: ShareReason | None = None
    sentiment: Sentiment | None = None


@dataclass(frozen=True, slots=True)
class Reaction:
    """The tone of people's own words about a story, counting each author once.

    `shares` and `unscored` count posts: those with no words of their author's own, and those in a
    language that no model was trained for.
    """

    SMALLEST_SAMPLE: ClassVar[int] = 10

    positive: int = 0
    neutral: int = 0
    negative: int = 0
    shares: int = 0
    unscored: int = 0

    @property
    def sample(self) -> int:
        return self.positive + self.neutral + self.negative

    @property
    def percentages(self) -> dict[Polarity, int] | None:
        """Whole percentages that add up to 100, or None where the sample is too small for any."""
        if self.sample < self.SMALLEST_SAMPLE:
            return None
        exact: dict[Polarity, float] = {
            "positive": 100 * self.positive / self.sample,
            "neutral": 100 * self.neutral / self.sample,
            "negative": 100 * self.negative / self.sample,
        }
        whole = {polarity: int(share) for polarity, share in exact.items()}
        by_remainder = sorted(exact, key=lambda polarity: whole[polarity] - exact[polarity])
        for polarity in by_remainder[: 100 - sum(whole.values())]:
            whole[polarity] += 1
        return whole


@dataclass(frozen=True, slots=True)
class FirstReport:
    """Who had a story first. Several publishers are a tie that the dates cannot break."""

    publishers: tuple[str, ...]
    published: Moment


@dataclass(frozen=True, slots=True)
class Entity:
    """A person, organisation or place, and the number of a story's articles that mention it."""

    name: str
    type: str
    articles: int


@dataclass(frozen=True, slots=True)
class Quote:
    """One sentence of a summary, word for word as its article has it."""

    text: str
    article: ItemId
    publisher: str | None
    url: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    """What the aggregator knows of one event.

    `started` and `updated` are the times of its first and last article; unless `dated`, they only
    say when the desk first saw them. `heat` orders stories and means nothing by itself.
    """

    id: StoryId
    lang: str
    headline: str
    started: datetime
    updated: datetime
    dated: bool
    heat: float
    articles: int
    copies: int
    posts: int
    publishers: tuple[str, ...]
    independent_publishers: int
    first_report: FirstReport | None
    reaction: Reaction
    phrases: tuple[str, ...] = ()
    entities: tuple[Entity, ...] = ()
    summary: tuple[Quote, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """An edge between two stories that are alike but not one event."""

    story: StoryId
    other: StoryId
    likeness: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """An editor's command to the story writer, and what came of it.

    A merge takes `story` into `target`. A split takes `items` into a new story, and a move into
    `target`. A detach takes `items`, which are posts, out of their story. The writer fills in
    whichever of `story` and `target` was left open, and `before`, which undoing restores.
    """

    number: int = 0
    action: Literal["merge", "split", "move", "detach"]
    made: datetime
    items: tuple[ItemId, ...] = ()
    story: StoryId | None = None
    target: StoryId | None = None
    state: Literal["waiting", "applied", "refused", "undoing", "undone"] = "waiting"
    refusal: str | None = None
    before: Mapping[ItemId, Placement] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """A feed that is polled. `error` says, for an editor, why the last poll failed.

    `url` can hold credentials: show it through `newsloom.credentials.display_url`. `public_only`
    marks a feed that a page named, not the user, so that its own host may not be a private address.
    """

    url: str
    public_only: bool = False
    title: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    last_polled: datetime | None = None
    next_poll: datetime | None = None
    polls: int = 0
    failures: int = 0
    error: str | None = None
