"""What the aggregator remembers of a story, so that each article is read only once.

Apart from its publishers and timeline, its size is bounded however large the story grows.
"""

from collections.abc import Sequence
from functools import partial

import msgspec

from newsloom.aggregate.centre import Centre
from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.facets import reaction_by_facet
from newsloom.aggregate.headline import Headlines
from newsloom.aggregate.heat import AUTHOR_WEIGHT, Heat
from newsloom.aggregate.reaction import reaction, voice
from newsloom.aggregate.summary import Summary
from newsloom.aggregate.timeline import Timeline
from newsloom.aggregate.typical import typical_posts
from newsloom.phrases import Background, EntityCounts, PhraseCounts, Tags
from newsloom.phrases.keys import terms_of
from newsloom.records import Article, Post, Story, StoryId
from newsloom.settings import PhraseMethod
from newsloom.text.headlines import headline

_FORMAT = 5
_LONGEST_HEADLINE = 400
_HEADLINE_WEIGHT = 2
_BACKGROUND_PHRASES = 30


class Tally(msgspec.Struct):
    """`recipe` and `method` are those of the `PhraseReader` whose tags it adds up."""

    recipe: int = 0
    method: PhraseMethod = "distinctive"
    format: int = _FORMAT
    lang: str = ""
    coverage: Coverage = msgspec.field(default_factory=Coverage)
    timeline: Timeline = msgspec.field(default_factory=Timeline)
    centre: Centre = msgspec.field(default_factory=Centre)
    headlines: Headlines = msgspec.field(default_factory=Headlines)
    summary: Summary = msgspec.field(default_factory=Summary)
    phrases: PhraseCounts = msgspec.field(default_factory=PhraseCounts)
    entities: EntityCounts = msgspec.field(default_factory=EntityCounts)

    def add(self, article: Article, tags: Tags) -> None:
        self.lang = lang = article.lang or self.lang
        title = headline(article)[:_LONGEST_HEADLINE]
        # The first article is a report even if it copies one in another story.
        is_copy = self.coverage.articles > 0 and (
            article.copy_of is not None or (not article.text and title in self.headlines)
        )
        self.coverage.add(article)
        self.timeline.add(article)
        self.entities.add(tags.names, is_copy=is_copy)
        self.entities.add_headline(title, lang)
        if not is_copy and self.method != "paper":
            self.phrases.add_words(article)
        if not is_copy or self.method == "paper":
            self.phrases.add(tags.phrases, lang)
        title_terms = terms_of(title, lang)
        if not is_copy:
            sentences = [article.text[start:end] for start, end in tags.sentences]
            lead = [(sentence, terms_of(sentence, lang)) for sentence in sentences]
            self.centre.add(title_terms, _HEADLINE_WEIGHT)
            self.centre.add(dict.fromkeys(term for _, terms in lead for term in terms), 1)
            self.summary.add(article, lead, self.centre)
        self.headlines.add(title, title_terms, self.centre, is_stand_in=not article.title)

    def note_in(self, background: Background, id: StoryId) -> None:
        background.note(id, self.phrases.leading_keys(_BACKGROUND_PHRASES))

    def story(self, id: StoryId, posts: Sequence[Post], background: Background) -> Story:
        coverage = self.coverage
        assert coverage.span, "a story has at least one article"
        started, updated = coverage.span
        heat = Heat(coverage.heat.level)
        for post in {voice(post): post for post in posts}.values():
            heat.add(post.time if post.published else started, AUTHOR_WEIGHT)
        return Story(
            id=id,
            lang=self.lang,
            headline=self.headlines.text,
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
            phrases=tuple(self._key_phrases(id, background)),
            entities=tuple(self.entities.entities(self.lang, coverage.has_publisher)),
            summary=tuple(self.summary.quotes(self.centre, self.headlines.terms)),
            joined=coverage.joined,
            collected=coverage.collected,
            timeline=tuple(self.timeline.periods(posts)),
            reaction_by=reaction_by_facet(posts),
            typical_posts=typical_posts(posts),
        )

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)

    def _key_phrases(self, id: StoryId, background: Background) -> list[str]:
        if self.method == "paper":
            return self.phrases.commonest()
        distinctness = partial(background.distinctness, story=id)
        return self.phrases.most_telling(distinctness, self.coverage.has_publisher)


_decode = msgspec.msgpack.Decoder(Tally).decode


def unpack_tally(packed: bytes | None, recipe: int) -> Tally | None:
    """None for one of another format or recipe: it can always be made again from the articles."""
    try:
        tally = _decode(packed or b"")
    except msgspec.DecodeError:
        return None
    return tally if (tally.format, tally.recipe) == (_FORMAT, recipe) else None
