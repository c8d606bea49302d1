"""Separating an author's own words from what the post only passes on."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from newsloom.records import Article, Post, ShareReason
from newsloom.sentiment.accounts import Publishers, is_named_as_bot
from newsloom.sentiment.echoes import EchoIndex
from newsloom.sentiment.faces import has_face
from newsloom.sentiment.retellings import Retellings
from newsloom.text.links import URL

_RETWEET = re.compile(r"\b(?:RT|MT):? ?@\w|\b[Rr]t @\w+:")
_CREDIT = re.compile(r"\b(?:[Vv]ia|VIA|h/t|HT|cc):? @[\w.@-]+|\b[Vv]ia(?: [A-Z][\w.]*){1,4}")
_TAG = re.compile(r"@[\w.@-]+|#\w+")
_PHRASE = re.compile(r"\w+(?:[ .'’&]+\w+)*")
_STRAY_PUNCTUATION = re.compile(r"(?<!\S)[-–—:|.,…\"“”'‘’]+(?!\S)")
# What sites and share buttons put around a headline or a link.
_LABEL = re.compile(
    r"(?:(?:breaking|news|updated?|developing|exclusive|urgent|alert|just in|live|watch|video"
    r"|photos|read|more|full|story|article|link|here|latest|opinion|analysis|report|source|via"
    r"|the|an?|at|in|of|on|to|for|from|by|and|as)\b[ .]*)+",
    re.IGNORECASE,
)
# A name after a dash is an outlet's only where it cannot be a comment such as "- Sad News".
_OUTLET_SUFFIX = re.compile(
    r"(?m)(?:\|(?: [A-Z][\w.]*){1,4}"
    r"|[-–—(] ?(?:Reuters|AP|AFP|CNN|BBC|[A-Z]{3} News|\w{1,30}\.(?:com|org|net)"
    r"|(?:[A-Z]\w* ){2,3}(?:Times|Post)"
    r"|(?:[A-Z]\w* ){1,3}(?:Herald|Tribune|Journal|Gazette|Guardian|Telegraph|Chronicle))\)?)"
    r"(?= *(?:$|[#@]))"
)


@dataclass(frozen=True, slots=True)
class Voice:
    """What the author said, or why the post is a share."""

    own_words: str = ""
    share: ShareReason | None = None


class ShareDetector:
    """Built once for a story's articles, then asked about each of its posts."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self._echoes = EchoIndex(articles)
        self._retellings = Retellings(articles)
        self._publishers = Publishers(articles)

    def voice(self, post: Post) -> Voice:
        if reason := self._share_whatever_the_text(post):
            return Voice(share=reason)
        text, *retweeted = _RETWEET.split(html.unescape(post.text), maxsplit=1)
        unlinked = URL.sub("\n", text)
        comment = self._echoes.without_quotes(unlinked)
        echoes = comment != unlinked
        comment = _CREDIT.sub("\n", comment)
        if echoes:
            comment = _PHRASE.sub(self._unless_boilerplate, _OUTLET_SUFFIX.sub("", comment))
            comment = _STRAY_PUNCTUATION.sub("", comment)
        if self._says_something(comment):
            # An answer to another post is the author's own, even in the story's words.
            is_answer = retweeted or post.quote_of or post.reply_to or text.startswith("@")
            if post.lang == "en" and not is_answer and self._is_retelling(text, comment):
                return Voice(share="echo")
            return Voice(own_words=comment)
        if retweeted or post.quote_of:
            return Voice(share="repost")
        return Voice(share="echo" if echoes else "bare link")

    def _share_whatever_the_text(self, post: Post) -> ShareReason | None:
        if post.repost:
            return "repost"
        if post.author and self._publishers.has_account(post.author):
            return "publisher"
        if post.bot or (post.author and is_named_as_bot(post.author)):
            return "bot"
        return None

    def _is_retelling(self, text: str, comment: str) -> bool:
        return self._retellings.has(text, _PHRASE.sub(self._unless_boilerplate, comment))

    def _says_something(self, text: str) -> bool:
        phrases = _PHRASE.finditer(_TAG.sub("\n", text))
        return any(map(self._unless_boilerplate, phrases)) or has_face(text)

    def _unless_boilerplate(self, match: re.Match[str]) -> str:
        phrase = match[0]
        return "" if _LABEL.fullmatch(phrase) or self._publishers.has_name(phrase) else phrase
