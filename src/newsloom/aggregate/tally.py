"""What the aggregator remembers of a story, so that each article is read only once."""

from collections.abc import Sequence

import msgspec

from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.heat import AUTHOR_WEIGHT, Heat
from newsloom.aggregate.reaction import reaction, voice
from newsloom.records import Article, Post, Story, StoryId
from newsloom.text.headlines import headline

_FORMAT = 1


class Tally(msgspec.Struct):
    format: int = _FORMAT
    lang: str = ""
    headline: str = ""
    coverage: Coverage = msgspec.field(default_factory=Coverage)

    def add(self, article: Article) -> None:
        self.lang = article.lang or self.lang
        self.headline = self.headline or headline(article)
        self.coverage.add(article)

    def story(self, id: StoryId, posts: Sequence[Post]) -> Story:
        coverage = self.coverage
        assert coverage.span, "a story has at least one article"
        started, updated = coverage.span
        heat = Heat(coverage.heat.level)
        for post in {voice(post): post for post in posts}.values():
            heat.add(post.time if post.published else started, AUTHOR_WEIGHT)
        return Story(
            id=id,
            lang=self.lang,
            headline=self.headline,
            started=started,
            updated=updated,
            dated=bool(coverage.contenders),
            heat=heat.level or 0.0,
            articles=coverage.articles,
            copies=coverage.copies,
            posts=len(posts),
            publishers=tuple(coverage.publisher_names),
            independent_publishers=coverage.independent_publishers,
            first_report=coverage.first_report,
            reaction=reaction(posts),
        )

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)


def unpack_tally(packed: bytes | None) -> Tally:
    """A tally of another format counts as empty: it can always be made again from the articles."""
    try:
        tally = msgspec.msgpack.decode(packed, type=Tally) if packed else Tally()
    except msgspec.ValidationError:
        return Tally()
    return tally if tally.format == _FORMAT else Tally()
