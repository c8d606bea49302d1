"""Who has covered a story, when, and who was first."""

from bisect import insort
from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from operator import attrgetter

import msgspec

from newsloom.aggregate.heat import REPEAT_WEIGHT, REPORT_WEIGHT, Heat
from newsloom.records import Article, FirstReport, Moment

_OWN_REPORTS = attrgetter("own_reports")


class _Publisher(msgspec.Struct, array_like=True, gc=False):
    name: str
    own_reports: int = 0
    earliest: Moment | None = None
    has_undated: bool = False

    def note(self, published: Moment | None) -> None:
        if published is None:
            self.has_undated = True
        elif self.earliest is None or published.at < self.earliest.at:
            self.earliest = published


class Coverage(msgspec.Struct):
    articles: int = 0
    copies: int = 0
    span: tuple[datetime, datetime] | None = None
    heat: Heat = msgspec.field(default_factory=Heat)
    publishers: dict[str, _Publisher] = {}
    # The dates that may have been the earliest, each with the publishers that gave it.
    contenders: list[tuple[Moment, list[str | None]]] = []
    first_undated: datetime | None = None
    collected: datetime | None = None

    def add(self, article: Article) -> None:
        self.articles += 1
        self.copies += article.copy_of is not None
        times = (*(self.span or ()), article.time)
        self.span = (min(times), max(times))
        if not article.imported:
            self.collected = max(self.collected or article.first_seen, article.first_seen)
        is_dated = article.published and article.published.at <= article.first_seen
        published = article.published if is_dated else None
        name, is_new_voice = None, article.copy_of is None
        if article.publisher:
            key = article.publisher.casefold()
            publisher = self.publishers.setdefault(key, _Publisher(article.publisher))
            name, is_new_voice = publisher.name, is_new_voice and not publisher.own_reports
            publisher.own_reports += article.copy_of is None
            publisher.note(published)
        self.heat.add(article.time, REPORT_WEIGHT if is_new_voice else REPEAT_WEIGHT)
        if published:
            self._contend(name, published)
        else:
            self.first_undated = min(self.first_undated or article.first_seen, article.first_seen)

    @property
    def publisher_names(self) -> Sequence[str]:
        """Those with the most reports of their own first."""
        ranked = sorted(self.publishers.values(), key=_OWN_REPORTS, reverse=True)
        return [publisher.name for publisher in ranked]

    @property
    def joined(self) -> dict[str, Moment]:
        """When each publisher first had the story. An undated article may have been earlier."""
        known = (each for each in self.publishers.values() if not each.has_undated)
        return {each.name: each.earliest for each in known if each.earliest}

    def has_publisher(self, name: str) -> bool:
        key = name.casefold()
        return key in self.publishers or f"the {key}" in self.publishers

    @property
    def independent_publishers(self) -> int:
        return sum(map(bool, map(_OWN_REPORTS, self.publishers.values())))

    @property
    def first_report(self) -> FirstReport | None:
        """None unless the dates show it: an undated or nameless article may have been earlier."""
        names = dict.fromkeys(chain.from_iterable(names for _, names in self.contenders))
        if not names or None in names:
            return None
        # The vaguest of the earliest dates is the one that is true of them all.
        moments = sorted((m for m, _ in self.contenders), key=lambda m: m.end, reverse=True)
        if self.first_undated and self.first_undated < moments[-1].end:
            return None
        return FirstReport(tuple(sorted(filter(None, names))), min(moments, key=lambda m: m.at))

    def _contend(self, name: str | None, published: Moment) -> None:
        for moment, names in self.contenders:
            if moment == published:
                if name not in names:
                    # In order, so that sorting them all for each report costs little.
                    insort(names, name, key=str)
                return
        contenders = [*self.contenders, (published, [name])]
        # A date ends no later than the earliest end, or it is known not to be the first.
        latest_start = min(moment.end for moment, _ in contenders)
        self.contenders = [entry for entry in contenders if entry[0].at < latest_start]
