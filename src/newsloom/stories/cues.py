"""Cues let a post that came before its story be found when the story appears.

A post leaves a number for each thing that it points at, and for each of its key terms on its
day. A new article or post works out which numbers would mean it, and the store looks them up.
"""

from collections.abc import Iterable
from math import floor

from xxhash import xxh3_64_intdigest

from newsloom.identity import post_handles
from newsloom.records import Post
from newsloom.stories.days import days_in_reach, days_since_epoch
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch

SHARED_TERMS_TO_WAKE = 2
_POST_TERMS = 8
_ARTICLE_TERMS = 12
_DAYS = 1 << 24
_UNDATED = _DAYS // 2


def pointer_cues(names: Iterable[str]) -> list[int]:
    """For articles' ids and posts' handles. They are negative, so that no term's cue equals one."""
    return [~(xxh3_64_intdigest(name.encode()) >> 1) for name in names]


def reply_cues(posts: Iterable[Post]) -> list[int]:
    """The cues that replies to these posts, and quotes of them, have left."""
    return pointer_cues(handle for post in posts for handle in post_handles(post))


def post_cues(post: Sketch, rarity: Rarity) -> list[int]:
    day = floor(days_since_epoch(post.time)) if post.dated else _UNDATED
    return [_term_cue(term, day) for term in rarity.key_terms(post, _POST_TERMS)]


def article_cues(article: Sketch, rarity: Rarity) -> list[int]:
    terms = rarity.key_terms(article, _ARTICLE_TERMS)
    return [_term_cue(t, day) for t in terms for day in (*days_in_reach(article.time), _UNDATED)]


def _term_cue(term: int, day: int) -> int:
    return term * _DAYS + day % _DAYS
