"""A story's articles in time order, with each copy folded under its original."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter

from newsloom.records import Article, ItemId, Story
from newsloom.store import Store
from newsloom.web.views.paging import Page, fetch_page, page_of


@dataclass(frozen=True, slots=True)
class Report:
    original: Article
    copies: Sequence[Article]


def reports_of(store: Store, story: Story, page: int, size: int) -> Page[Report]:
    """Copies count towards the size. If they run over, their original heads the next page too."""
    if story.copies:
        shown = page_of(
            fold(store.members(story.id, "article"), store.copies(story.id)), page, size
        )
    else:
        ids = fetch_page(page, size, partial(store.members, story.id, "article"))
        shown = ids.load(lambda articles: fold(articles, {}))
    return shown.load(partial(_reports, store))


def fold(
    articles: Sequence[ItemId], copy_of: Mapping[ItemId, ItemId]
) -> list[tuple[ItemId, ItemId]]:
    """Pairs of an original and an article, each original followed by its copies.

    A copy stands by itself unless its original is among the articles and is no copy itself.
    """
    originals = set(articles) - copy_of.keys()
    folded = {copy: original for copy, original in copy_of.items() if original in originals}
    groups = {article: [article] for article in articles if article not in folded}
    for article in articles:
        if article in folded:
            groups[folded[article]].append(article)
    return [(original, article) for original, group in groups.items() for article in group]


def _reports(store: Store, pairs: Sequence[tuple[ItemId, ItemId]]) -> list[Report]:
    ids = {id for pair in pairs for id in pair}
    articles = {article.id: article for article in store.articles(ids)}
    return [
        Report(articles[original], [articles[id] for _, id in group if id != original])
        for original, group in groupby(pairs, itemgetter(0))
    ]
