"""The moods of a story's authors."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from newsloom.aggregate.reaction import voice
from newsloom.moods import NEUTRAL
from newsloom.moods.labelling import own_labels
from newsloom.moods.model import MoodModel
from newsloom.records import Post, Reaction

MOST_AUTHORS = 200
# In log odds. On held-out tweets, four in five guesses with this lead are right, and half of all.
_CLEAR_LEAD = 1.25


def moods(remarks: Iterable[tuple[Post, str]], lang: str, model: MoodModel) -> dict[str, int]:
    """Authors by mood, commonest first, or nothing if they are too few.

    A post whose tone is neutral is left out, since the model would give it some mood all the same.
    A post's own emoji or hashtag goes before the model's guess.
    """
    by_author: dict[Hashable, str] = {}
    for post, own_words in remarks:
        is_neutral = post.sentiment is not None and post.sentiment.label == "neutral"
        if post.lang == lang and not is_neutral and len(by_author) < MOST_AUTHORS:
            by_author.setdefault(voice(post), own_words)
    if len(texts := list(by_author.values())) < Reaction.SMALLEST_SAMPLE:
        return {}
    both = zip(own_labels(texts, model.markers), clear_guesses(texts, model), strict=True)
    found = Counter(own or guessed for own, guessed in both)
    del found[NEUTRAL]
    return dict(found.most_common()) if found.total() >= Reaction.SMALLEST_SAMPLE else {}


def clear_guesses(texts: Sequence[str], model: MoodModel) -> list[str]:
    """Neutral where the features' vote is close. The paper's method has no such vote."""
    guesses, votes = model.predict_with_scores(texts)
    if votes is None:
        return guesses
    second, first = np.sort(votes.scores)[:, -2:].T
    leaders = np.array(model.labels)[votes.scores.argmax(axis=1)]
    is_clear = (leaders == guesses) & (first - second >= _CLEAR_LEAD)
    return [guess if clear else NEUTRAL for guess, clear in zip(guesses, is_clear, strict=True)]
