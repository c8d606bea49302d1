"""What each post adds to its story's reaction: a share to count, or a sentiment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from newsloom.records import Article, Post, Sentiment, ShareReason, StoryId
from newsloom.sentiment.model import SentimentModel
from newsloom.sentiment.shares import ShareDetector


@dataclass(frozen=True, slots=True)
class Judgement:
    """At most one field is set. Neither is for own words in a language that the model lacks."""

    share: ShareReason | None = None
    sentiment: Sentiment | None = None


def judge_posts(
    posts: Sequence[Post], coverage: Mapping[StoryId, Sequence[Article]], model: SentimentModel
) -> list[Judgement]:
    """Judge each post by its author's own words. `coverage` has articles of its story."""
    detectors = {
        story: ShareDetector(coverage.get(story, ()) if story else ())
        for story in {post.story for post in posts}
    }
    voices = [detectors[post.story].voice(post) for post in posts]
    scorable = {
        position: voice.own_words
        for position, (post, voice) in enumerate(zip(posts, voices, strict=True))
        if voice.share is None and post.lang in model.languages
    }
    sentiments = dict(zip(scorable, model.predict(list(scorable.values())), strict=True))
    return [
        Judgement(voice.share, sentiments.get(position)) for position, voice in enumerate(voices)
    ]
