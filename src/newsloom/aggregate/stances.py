"""The tone towards a story's main people and organisations, in the press and in posts apart."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from newsloom.aggregate.reaction import voice
from newsloom.records import Article, Post, Reaction, Stance, Story
from newsloom.sentiment.judge import score_each
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer
from newsloom.sentiment.stance import EntityFinder

_Question: TypeAlias = tuple[str | None, Passage]

MAIN_ENTITIES = 3
MOST_PUBLISHERS = 12
MOST_AUTHORS = 50
# A place is left out: the tone around it is that of what happened there.
_TARGET_TYPES = ("PER", "ORG")
_OPENING_CHARACTERS = 3000


@dataclass(slots=True)
class _Sample:
    """One passage from each of the first voices to name an entity."""

    size: int
    questions: dict[Hashable, _Question] = field(default_factory=dict)

    def offer(self, speaker: Hashable, lang: str | None, passage: Passage | None) -> None:
        if passage and len(self.questions) < self.size:
            self.questions.setdefault(speaker, (lang, passage))


def stances(
    story: Story,
    articles: Iterable[Article],
    remarks: Iterable[tuple[Post, str]],
    scorer: Scorer,
) -> list[Stance]:
    """`remarks` are posts with their authors' own words. Both should come in random order."""
    finder = EntityFinder(story.entities, story.lang)
    # The headline is the publisher's own voice, where the body may quote someone else's.
    reports = [
        (article, finder.passages(article.title, article.text[:_OPENING_CHARACTERS]))
        for article in articles
        if article.copy_of is None
    ]
    names = _main_entities(story, [found for _, found in reports])
    press = {name: _Sample(MOST_PUBLISHERS) for name in names}
    public = {name: _Sample(MOST_AUTHORS) for name in names}
    for article, found in reports:
        publisher = (article.publisher or article.id).casefold()
        for name, sample in press.items():
            sample.offer(publisher, article.lang, found.get(name))
    for post, own_words in remarks:
        found = finder.passages(own_words[:_OPENING_CHARACTERS])
        for name, sample in public.items():
            sample.offer(voice(post), post.lang, found.get(name))

    samples: Sequence[_Sample] = [*press.values(), *public.values()]
    answers = score_each([q for sample in samples for q in sample.questions.values()], scorer)

    def tone(sample: _Sample) -> Reaction:
        asked = sample.questions.values()
        counts = Counter(answers[q].label if q in answers else "unscored" for q in asked)
        return Reaction(**{str(name): count for name, count in counts.items()})

    found_stances = [Stance(name, tone(press[name]), tone(public[name])) for name in names]
    return [stance for stance in found_stances if stance.press.sample or stance.posts.sample]


def _main_entities(story: Story, reports: Sequence[Mapping[str, Passage | None]]) -> list[str]:
    """Not one that half of its reports only cite: it tells the story, and has no part in it."""
    naming = Counter(name for found in reports for name in found)
    citing = Counter(name for found in reports for name in found if found[name] is None)
    sources = {name for name in citing if 2 * citing[name] >= naming[name]}
    names = [entity.name for entity in story.entities if entity.type in _TARGET_TYPES]
    return [name for name in names if name not in sources][:MAIN_ENTITIES]
