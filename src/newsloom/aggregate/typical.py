"""The posts that best stand for each tone."""

import heapq
import re
from collections import Counter
from collections.abc import Hashable, Sequence
from math import sqrt
from typing import get_args

from newsloom.aggregate.reaction import voice
from newsloom.records import ItemId, Polarity, Post
from newsloom.sentiment.retellings import is_personal
from newsloom.text.links import URL

_SHOWN = 3
_CANDIDATES = 60
_WORD = re.compile(r"(?<![@\w])\w{4,}")


def typical_posts(posts: Sequence[Post]) -> dict[Polarity, tuple[ItemId, ...]]:
    """Of the posts that most clearly have a tone, those whose words the others share most."""
    found = {tone: _central(_personal(_clearest(posts, tone))) for tone in get_args(Polarity)}
    return {tone: ids for tone, ids in found.items() if ids}


def _clearest(posts: Sequence[Post], tone: Polarity) -> list[Post]:
    """One for each author."""
    best: dict[Hashable, tuple[float, Post]] = {}
    for post in posts:
        if post.sentiment and post.sentiment.label == tone:
            entry = (post.sentiment.probabilities[tone], post)
            best[voice(post)] = max(best.get(voice(post), entry), entry, key=lambda pair: pair[0])
    clearer_half = min(_CANDIDATES, max(_SHOWN, len(best) // 2))
    return [post for _, post in heapq.nlargest(clearer_half, best.values(), lambda pair: pair[0])]


def _personal(posts: list[Post]) -> list[Post]:
    """If there are enough. News that was not known for a share has the most words in common."""
    personal = [post for post in posts if is_personal(post.text)]
    return personal if len(personal) >= _SHOWN else posts


def _central(posts: Sequence[Post]) -> tuple[ItemId, ...]:
    # Posts with the same words are one candidate, so that a pasted slogan does not vote for itself.
    by_words: dict[frozenset[str], ItemId] = {}
    for post in posts:
        by_words.setdefault(frozenset(_WORD.findall(URL.sub(" ", post.text).lower())), post.id)
    users = Counter(word for words in by_words for word in words)

    def shared(words: frozenset[str]) -> float:
        return sum(users[word] - 1 for word in words) / sqrt(len(words) + 1)

    return tuple(by_words[words] for words in heapq.nlargest(_SHOWN, by_words, shared))
