"""The stateless stages. Each takes ids, can be run again without harm, and writes once.

Articles go through sketch, phrases and stories; posts through sketch, stories and sentiment.
"""

from collections.abc import Sequence

from newsloom.phrases import PhraseReader
from newsloom.pipeline.attempts import Attempts
from newsloom.pipeline.queues import Queue
from newsloom.records import Item, ItemId
from newsloom.sentiment import judge_posts
from newsloom.sentiment.scorer import Scorer
from newsloom.store import Stage, Store, Update
from newsloom.stories.sketch import Sketcher

# Enough of a story's articles to know its headlines when a post echoes one.
_HEADLINES_KNOWN = 60


class Stages:
    def __init__(
        self, store: Store, sketcher: Sketcher, reader: PhraseReader, scorer: Scorer
    ) -> None:
        self._store = store
        self._sketcher = sketcher
        self._reader = reader
        self._scorer = scorer

    def work(self, queue: Queue, ids: Sequence[ItemId]) -> None:
        work = {
            ("article", "sketch"): self.sketch_articles,
            ("article", "phrases"): self.tag_articles,
            ("post", "sketch"): self.sketch_posts,
            ("post", "sentiment"): self.judge_posts,
        }[queue.kind, queue.stage]
        Attempts(self._store, queue.kind, queue.stage, work).run(ids)

    def sketch_articles(self, ids: Sequence[ItemId]) -> None:
        self._sketch(self._store.articles(ids), "phrases")

    def tag_articles(self, ids: Sequence[ItemId]) -> None:
        articles = self._store.articles(ids)
        updates = [
            Update(article.id, {}, "stories", {"tags": tags.pack()}, article)
            for article, tags in zip(articles, self._reader.read(articles), strict=True)
        ]
        self._store.advance("phrases", updates)

    def sketch_posts(self, ids: Sequence[ItemId]) -> None:
        self._sketch(self._store.posts(ids), "stories")

    def judge_posts(self, ids: Sequence[ItemId]) -> None:
        posts = self._store.posts(ids)
        known: dict[str, set[ItemId]] = {}
        for post in posts:
            if post.placement:
                story, nearest = post.placement.story, post.placement.nearest
                if story not in known:
                    known[story] = set(self._store.members(story, "article", _HEADLINES_KNOWN))
                known[story].update([nearest] if nearest else [])
        coverage = {story: self._store.articles(articles) for story, articles in known.items()}
        judgements = judge_posts(posts, coverage, self._scorer)
        updates = [
            Update(post.id, {"share": judged.share, "sentiment": judged.sentiment}, None, {}, post)
            for post, judged in zip(posts, judgements, strict=True)
        ]
        self._store.advance("sentiment", updates)

    def _sketch(self, items: Sequence[Item], next_stage: Stage) -> None:
        updates = [
            Update(item.id, {"lang": sketch.lang}, next_stage, {"sketch": sketch.pack()}, item)
            for item, sketch in zip(items, self._sketcher.sketch(items), strict=True)
        ]
        self._store.advance("sketch", updates)
