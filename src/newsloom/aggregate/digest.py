"""Stories from articles that are already grouped, with no store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from newsloom.aggregate.tally import Tally
from newsloom.phrases import Background, PhraseReader
from newsloom.records import Article, Story, StoryId
from newsloom.settings import Settings

_ARTICLES_AT_ONCE = 128


def digest(
    stories: Mapping[StoryId, Sequence[Article]], settings: Settings | None = None
) -> list[Story]:
    """Each group that has articles, as the desk would show it beside the others."""
    reader = PhraseReader(settings)
    members = [
        (id, article)
        for id, articles in stories.items()
        for article in sorted(articles, key=lambda article: article.time)
    ]
    tallies: defaultdict[StoryId, Tally] = defaultdict(lambda: Tally(reader.recipe, reader.method))
    for start in range(0, len(members), _ARTICLES_AT_ONCE):
        ids, batch = zip(*members[start : start + _ARTICLES_AT_ONCE], strict=True)
        articles = reader.with_languages(batch)
        for id, article, tags in zip(ids, articles, reader.read(articles), strict=True):
            tallies[id].add(article, tags)
    backgrounds: defaultdict[str, Background] = defaultdict(Background)
    for id, tally in tallies.items():
        tally.note_in(backgrounds[tally.lang], id)
    return [tally.story(id, (), backgrounds[tally.lang]) for id, tally in tallies.items()]
