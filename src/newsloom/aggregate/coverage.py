"""Who has covered a story, when, and who was first."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from newsloom.aggregate.heat import REPEAT_WEIGHT, REPORT_WEIGHT, Heat
from newsloom.records import Article, FirstReport, Moment


class _Publisher(msgspec.Struct, array_like=True):
    name: str
    articles: int = 0
    own_reports: int = 0


class Coverage(msgspec.Struct):
    articles: int = 0
    copies: int = 0
    span: tuple[datetime, datetime] | None = None
    heat: Heat = msgspec.field(default_factory=Heat)
    publishers: dict[str, _Publisher] = {}
    # The dated articles that may have been the earliest, each with its publisher's name.
    contenders: list[tuple[str | None, Moment]] = []
    first_undated: datetime | None = None

    def add(self, article: Article) -> None:
        self.articles += 1
        self.copies += article.copy_of is not None
        times = (*(self.span or ()), article.time)
        self.span = (min(times), max(times))
        name, is_new_voice = None, article.copy_of is None
        if article.publisher:
            key = article.publisher.casefold()
            publisher = self.publishers.setdefault(key, _Publisher(article.publisher))
            name, is_new_voice = publisher.name, is_new_voice and not publisher.own_reports
            publisher.articles += 1
            publisher.own_reports += article.copy_of is None
        self.heat.add(article.time, REPORT_WEIGHT if is_new_voice else REPEAT_WEIGHT)
        if article.published and article.published.at <= article.first_seen:
            self._contend(name, article.published)
        else:
            self.first_undated = min(self.first_undated or article.first_seen, article.first_seen)

    @property
    def publisher_names(self) -> Sequence[str]:
        """Those with the most reports of their own first."""
        ranked = sorted(self.publishers.values(), key=lambda publisher: -publisher.own_reports)
        return [publisher.name for publisher in ranked]

    @property
    def independent_publishers(self) -> int:
        return sum(publisher.own_reports > 0 for publisher in self.publishers.values())

    @property
    def first_report(self) -> FirstReport | None:
        """None unless the dates show it: an undated or nameless article may have been earlier."""
        names = {name for name, _ in self.contenders}
        if not names or None in names:
            return None
        if self.first_undated and self.first_undated < min(m.end for _, m in self.contenders):
            return None
        # The vaguest of the earliest dates is the one that is true of them all.
        moments = sorted((m for _, m in self.contenders), key=lambda m: m.end, reverse=True)
        return FirstReport(tuple(sorted(filter(None, names))), min(moments, key=lambda m: m.at))

    def _contend(self, name: str | None, published: Moment) -> None:
        if (name, published) in self.contenders:
            return
        contenders = [*self.contenders, (name, published)]
        # A date ends no later than the earliest end, or it is known not to be the first.
        latest_start = min(moment.end for moment in {moment for _, moment in contenders})
        self.contenders = [entry for entry in contenders if entry[1].at < latest_start]
