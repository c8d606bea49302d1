"""When another headline is a rewritten one."""

from datetime import datetime

from newsloom.records import Article, Revision
from newsloom.store import Edits

_MOST_REVISIONS = 50


def revised(article: Article, before: str, after: str, now: datetime) -> Edits | None:
    """The edits for a source that showed the title `before` and now shows `after`.

    Only a change within one source counts, so two feeds with two titles rewrite nothing.
    """
    if not after or after in (before, article.title):
        return None
    # An earlier title comes back once at most, and not through a feed that merely lags behind.
    earlier = sum(revision.title == after for revision in article.revisions)
    if earlier > 1 or (earlier and before != article.title):
        return None
    history = (*article.revisions, Revision(article.title, now))
    return {"title": after, "revisions": (history[0], *history[1:][1 - _MOST_REVISIONS :])}
