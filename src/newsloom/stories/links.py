"""Posts that point at their story: by a link, as a reply, or as a quote."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from newsloom.identity import article_id, canonical_url, page_address, post_handles
from newsloom.records import ItemId, Placement, Post, StoryId
from newsloom.text.links import find_links

# A shorter id is a row number, which means another post in every file.
_SHORTEST_GLOBAL_ID = 8


def is_pointer(placement: Placement) -> bool:
    """Whether the post is in its story only because something that it points at is."""
    return placement.rule in ("link", "reply", "quote")


def linked_articles(post: Post) -> list[ItemId]:
    """The ids that articles would have at the addresses that the post gives."""
    urls = [*post.links, *find_links(post.text), post.reply_to, post.quote_of, post.url]
    return list(dict.fromkeys(article_id(url) for url in urls if page_address(url)))


def referenced_posts(post: Post) -> dict[str, bool]:
    """The handles of the posts that it may point at, each with whether it is a reply to that."""
    references: dict[str, bool] = {}
    for reference in filter(
        None, (post.reply_to, post.quote_of, *post.links, *find_links(post.text))
    ):
        handle = canonical_url(reference, keep_fragment=True) or reference
        references.setdefault(handle, reference == post.reply_to)
    return references


class Pointers:
    """The placed articles and the posts that a batch of posts points at."""

    def __init__(self, articles: Mapping[ItemId, StoryId], posts: Iterable[Post]) -> None:
        self._articles = articles
        self._posts: defaultdict[str, dict[ItemId, Post]] = defaultdict(dict)
        for post in posts:
            self.note(post)

    def note(self, post: Post) -> None:
        for handle in post_handles(post):
            self._posts[handle][post.id] = post

    def follow(self, post: Post) -> Placement | None:
        if post.detached:
            return None
        for article in linked_articles(post):
            if story := self._articles.get(article):
                return Placement(story, "link", nearest=article)
        for handle, is_reply in referenced_posts(post).items():
            other = self._post_known_as(handle, post)
            if other and other.story:
                return Placement(other.story, "reply" if is_reply else "quote", nearest=other.id)
        return None

    def _post_known_as(self, handle: str, post: Post) -> Post | None:
        others = [
            other
            for other in self._posts.get(handle, {}).values()
            if other.id != post.id
            and (other.source == post.source or len(handle) >= _SHORTEST_GLOBAL_ID)
        ]
        return max(
            others,
            key=lambda other: (
                other.first_seen == post.first_seen,
                other.platform == post.platform,
            ),
            default=None,
        )
