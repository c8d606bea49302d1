"""Telling an English post that only retells the news in other words from one that comments."""

import re
from collections.abc import Sequence
from functools import cached_property

from newsloom.phrases.keys import terms_of
from newsloom.records import Article
from newsloom.sentiment.faces import has_face
from newsloom.text.links import URL

_OPENING_CHARACTERS = 500
# How many of a post's words must be the story's, and what part. A link is itself a sign of news.
_NEEDED, _NEEDED_WITH_LINK = (4, 0.8), (3, 0.4)
_PERSONAL_WORDS = """
    i im ive me my we our us you your u ur everyone anyone guys
    feel feels feeling thoughts rip hope hoping please pls thank thanks god bless condolences
    wow omg wtf lol smh ugh oh damn shit fuck fucking hell yeah yes so such really very too
    sad awful horrible terrible heartbreaking scary crazy insane unbelievable disgusting sick
    shame disgrace disgraceful ridiculous stupid idiot idiots pathetic outrageous joke liar wrong
    good great amazing awesome wonderful brilliant beautiful nice glad happy proud love hate
    should finally oops
"""
_PERSONAL = re.compile(rf"\b(?!US\b)(?i:pray\w*|{'|'.join(_PERSONAL_WORDS.split())})\b|[!?]")
_CLAUSE_END = re.compile(r"[.:;,…](?!\S)|\s[-–—|/]\s|[\n()]")
_TAG = re.compile(r"[@#][\w.@-]+")
# Feed readers and share buttons fill a post with the article's opening, and cut it at the link.
_CUT_AT_LINK = re.compile(r"(?:\.\.\.|…) ?https?://")


def is_personal(text: str) -> bool:
    """Whether it shows a person speaking: a pronoun, a word of feeling, a face, `!` or `?`."""
    text = URL.sub(" ", text)
    return _PERSONAL.search(text) is not None or has_face(text)


class Retellings:
    """Knows the words of one story's headlines and openings."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self._articles = articles

    def has(self, post: str, comment: str) -> bool:
        """`comment` is what is left of the post without the lines that it quotes."""
        comment, whole = _TAG.sub(" ", comment), _TAG.sub(" ", URL.sub(" ", post))
        if is_personal(comment) or not (terms := terms_of(comment, "en")):
            return False
        fewest, part = _NEEDED_WITH_LINK if URL.search(post) else _NEEDED
        if len(self._terms.intersection(terms_of(whole, "en"))) < fewest:
            return False
        if _CUT_AT_LINK.search(post):
            # The rest is from an opening that the story may not have.
            return not self._is_aside(_CLAUSE_END.split(whole, maxsplit=1)[0])
        is_news = len(self._terms.intersection(terms)) >= part * len(terms)
        return is_news and not any(map(self._is_aside, _CLAUSE_END.split(comment)))

    def _is_aside(self, clause: str) -> bool:
        """It has none of the story's words, and is no name of an outlet or a section."""
        words, terms = clause.split(), terms_of(clause, "en")
        is_name = len(words) > 1 and all(word[0].isupper() for word in words)
        return bool(terms) and self._terms.isdisjoint(terms) and (clause.isupper() or not is_name)

    @cached_property
    def _terms(self) -> frozenset[str]:
        texts = (f"{a.title} {a.text[:_OPENING_CHARACTERS]}" for a in self._articles)
        return frozenset(term for text in texts for term in terms_of(text, "en"))
