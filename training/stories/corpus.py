"""The labelled news that the scorer may learn from, without what is kept for reporting."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

import newsloom
from newsloom.records import Article, Item, Kind, Moment, Post
from newsloom.tables import ItemRow, read_items
from newsloom.text.language import detect_language

NOW = datetime(2030, 1, 1, tzinfo=UTC)
FIRST_REPORTING_YEAR = 2019
_SIGNATURE = re.compile(r"\s*—[^—]*\(@\w+\)[^—]*$")


@dataclass(frozen=True)
class Labelled:
    item: Item
    story: str | None

    def but(self, form: str, **changes: object) -> "Labelled":
        """Another form of the item, with an id of its own."""
        return Labelled(replace(self.item, id=f"{self.item.id}/{form}", **changes), self.story)


def read_rows(path: Path, kind: Kind, *columns: str) -> list[ItemRow]:
    table = read_items(path, kind=kind, first_seen=NOW, also=columns)
    return [row for row in table if isinstance(row, ItemRow)]


def read_labelled(path: Path, kind: Kind = "article") -> list[Labelled]:
    return [Labelled(row.item, row.extra["story"]) for row in read_rows(path, kind, "story")]


def without_signature(post: Post) -> Post:
    """An embedded tweet ends in "— Name (@handle) date", which a real post does not."""
    return replace(post, text=_SIGNATURE.sub("", post.text))


def unrelated_halves(data: Path) -> tuple[list[Post], list[Post]]:
    """CrisisLex's unrelated posts, undated: the earlier half to learn from, the later to report."""
    rows = read_labelled(data / "links/crisislex-posts.jsonl.gz", "post")
    posts = sorted((row.item for row in rows if row.story is None), key=lambda post: post.time)
    undated = [replace(post, published=None) for post in posts]
    return undated[: len(posts) // 2], undated[len(posts) // 2 :]


@dataclass
class Corpus:
    data: Path

    @cached_property
    def headline_days(self) -> list[list[Labelled]]:
        days = defaultdict(list)
        for row in read_labelled(self.data / "load/headlines.jsonl.gz"):
            days[row.item.time].append(row)
        return [days[day] for day in sorted(days)]

    @cached_property
    def articles(self) -> tuple[list[Labelled], list[Labelled]]:
        """The earlier two thirds to learn from, and the rest to hold out."""
        rows = read_labelled(self.data / "stories/allsides.jsonl.gz")
        early = (row for row in rows if row.item.time.year < FIRST_REPORTING_YEAR)
        ordered = sorted(early, key=lambda row: row.item.time)
        split = 2 * len(ordered) // 3
        return ordered[:split], ordered[split:]

    @cached_property
    def sample(self) -> list[Labelled]:
        """The demo's invented news: unlike the rest, so it shows up a scorer's habits."""
        return read_labelled(Path(newsloom.__file__).parent / "sample/articles.jsonl")

    @cached_property
    def claims(self) -> list[Labelled]:
        return read_labelled(self.data / "links/checkthat-articles.jsonl.gz")

    @cached_property
    def claim_posts(self) -> list[Labelled]:
        rows = read_rows(self.data / "links/checkthat-posts.jsonl.gz", "post", "story", "split")
        return [
            Labelled(without_signature(row.item), row.extra["story"])
            for row in rows
            if row.extra["split"] == "train"
        ]

    @cached_property
    def chatter(self) -> list[Labelled]:
        """Posts that belong to no story."""
        everyday = read_rows(self.data / "sentiment/tse-train.jsonl.gz", "post")[:500]
        posts = unrelated_halves(self.data)[0] + [row.item for row in everyday]
        return [Labelled(post, None) for post in posts]

    @cached_property
    def crises(self) -> tuple[list[Labelled], list[Labelled]]:
        """The media's reports of 26 disasters, as headlines, and everyone else's posts.

        Each disaster's three busiest days are moved to the same dates, so that several floods,
        earthquakes and train crashes run side by side.
        """
        events = defaultdict(list)
        path = self.data / "links/crisislex-posts.jsonl.gz"
        for row in read_rows(path, "post", "story", "author_type"):
            if row.extra["story"] and detect_language(row.item.text) == "en":
                events[row.extra["story"]].append(row)
        reports, posts = [], []
        length, new_start = timedelta(days=3), NOW - timedelta(days=30)
        for event, rows in events.items():
            times = [row.item.time for row in rows]
            start = max(times[::10], key=lambda at: sum(at <= t < at + length for t in times))
            for row in rows:
                if start <= row.item.time < start + length:
                    moved = Moment(new_start + (row.item.time - start))
                    post = replace(row.item, published=moved, lang="en")
                    if row.extra["author_type"] == "Media":
                        reports.append(Labelled(_as_headline(post), event))
                    else:
                        posts.append(Labelled(post, event))
        return reports, posts


def _as_headline(post: Post) -> Article:
    title = re.sub(r"^RT @\w+:|https?\S*|[#@]", "", post.text)
    return Article(id=post.id, first_seen=NOW, title=title, published=post.published, lang="en")
