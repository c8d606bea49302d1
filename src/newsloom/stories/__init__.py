"""Weaving articles and posts into stories."""

from newsloom.stories.loom import Loom
from newsloom.stories.scores import Scores, score_stories

__all__ = ["Loom", "Scores", "score_stories"]
