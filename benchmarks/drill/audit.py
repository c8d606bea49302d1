"""What must be true of a desk after any run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.drill.news import News
from newsloom.aggregate.reaction import reaction
from newsloom.records import Article, Post
from newsloom.store import Store
from newsloom.stories.scores import score_stories

F1_TOLERANCE = 0.02


@dataclass(frozen=True)
class Audit:
    f1: float
    problems: list[str]

    def against(self, reference: "Audit") -> list[str]:
        if abs(self.f1 - reference.f1) <= F1_TOLERANCE:
            return self.problems
        return [*self.problems, f"Pairwise F1 is {self.f1:.3f}, not {reference.f1:.3f}."]


def audit(store: Store, news: News) -> Audit:
    articles = store.articles(list(store.item_ids("article")))
    posts = store.posts(list(store.item_ids("post")))
    true = [news.stories[article.external_id] for article in articles]
    f1 = score_stories(true, [article.story for article in articles]).pairwise.f1
    problems = [*_of_items(store, news, articles, posts), *_of_stories(store, articles, posts)]
    return Audit(f1, problems)


def _of_items(
    store: Store, news: News, articles: list[Article], posts: list[Post]
) -> Iterator[str]:
    counts = store.counts()
    if Counter(article.external_id for article in articles) != Counter(news.stories.keys()):
        yield "The articles are not each stored once."
    if sorted(int(post.external_id) for post in posts) != list(range(news.posts)):
        yield "The posts are not each stored once."
    if (counts.articles, counts.posts) != (len(articles), len(posts)):
        yield f"The totals differ from a recount: {counts}."
    if counts.pending or counts.failed:
        yield f"{counts.pending} are pending and {counts.failed} failed: {store.failures(3)}."
    tagged = store.attachments("tags", [article.id for article in articles])
    undone = [each.id for each in articles if not (each.story and each.id in tagged)]
    undone += [each.id for each in posts if not (each.share or each.sentiment)]
    undone += [each.id for each in posts if int(each.external_id) % 2 and not each.story]
    if undone:
        yield f"{len(undone)} items are not wholly analysed, such as {undone[0]}."


def _of_stories(store: Store, articles: list[Article], posts: list[Post]) -> Iterator[str]:
    """An item that was analysed twice would be counted twice."""
    reports, remarks = defaultdict(list), defaultdict(list)
    for members, items in ((reports, articles), (remarks, posts)):
        for item in items:
            members[item.story].append(item)
    stories = {story.id: story for story in store.all_stories()}
    if stories.keys() != (reports.keys() | remarks.keys()) - {None}:
        yield "The saved stories are not those that the items are in."
    for id, story in stories.items():
        copies = sum(article.copy_of is not None for article in reports[id])
        recount = len(reports[id]), copies, len(remarks[id]), reaction(remarks[id])
        if (story.articles, story.copies, story.posts, story.reaction) != recount:
            yield f"The counts of the story {id} differ from a recount."
