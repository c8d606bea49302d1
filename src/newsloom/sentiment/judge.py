"""What each post adds to its story's reaction: a share to count, or a sentiment."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from newsloom.records import Article, Post, Sentiment, ShareReason, StoryId
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer
from newsloom.sentiment.shares import ShareDetector

# Longer than any network lets a comment be.
_CHARACTERS_READ = 10_000


@dataclass(frozen=True, slots=True)
class Judgement:
    """At most one field is set. Neither is for own words in a language that no model knows."""

    share: ShareReason | None = None
    sentiment: Sentiment | None = None


def judge_posts(
    posts: Sequence[Post], coverage: Mapping[StoryId, Sequence[Article]], scorer: Scorer
) -> list[Judgement]:
    """Judge each post by its author's own words. `coverage` has articles of its story."""
    detectors = {
        story: ShareDetector(coverage.get(story, ()) if story else ())
        for story in {post.story for post in posts}
    }
    voices = [detectors[post.story].voice(post) for post in posts]
    asked = [
        None if voice.share else (post.lang, Passage(voice.own_words[:_CHARACTERS_READ]))
        for post, voice in zip(posts, voices, strict=True)
    ]
    answers = score_each([question for question in asked if question], scorer)
    return [
        Judgement(voice.share, answers.get(question) if question else None)
        for voice, question in zip(voices, asked, strict=True)
    ]


def score_each(
    questions: Sequence[tuple[str | None, Passage]], scorer: Scorer
) -> dict[tuple[str | None, Passage], Sentiment]:
    """Each distinct passage once, by the model of its language. One with no model is left out."""
    known = scorer.languages() if questions else ()
    by_language: defaultdict[str, list[Passage]] = defaultdict(list)
    for lang, passage in dict.fromkeys(questions):
        if lang is not None and lang in known:
            by_language[lang].append(passage)
    return {
        (lang, passage): sentiment
        for lang, passages in by_language.items()
        for passage, sentiment in zip(passages, scorer.score(lang, passages), strict=True)
    }
