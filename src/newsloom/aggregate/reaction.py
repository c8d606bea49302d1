"""The tone of a story's posts, with one voice for each author."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from newsloom.records import Polarity, Post, Reaction


def voice(post: Post) -> Hashable:
    """Who speaks. Where the author is not known, each post speaks for itself."""
    if not post.author:
        return post.id
    return (post.platform or "").casefold(), post.author.casefold().removeprefix("@")


def reaction(posts: Sequence[Post]) -> Reaction:
    tones: defaultdict[Hashable, list[Polarity]] = defaultdict(list)
    for post in posts:
        if post.sentiment:
            tones[voice(post)].append(post.sentiment.label)
    authors = Counter(map(_prevailing, tones.values()))
    return Reaction(
        positive=authors["positive"],
        neutral=authors["neutral"],
        negative=authors["negative"],
        shares=sum(post.share is not None for post in posts),
        unscored=sum(post.share is None and post.sentiment is None for post in posts),
    )


def _prevailing(tones: Sequence[Polarity]) -> Polarity:
    """An author leans the way that their posts do, if by at least as many as are neutral."""
    lean = tones.count("positive") - tones.count("negative")
    if not lean or abs(lean) < tones.count("neutral"):
        return "neutral"
    return "positive" if lean > 0 else "negative"
