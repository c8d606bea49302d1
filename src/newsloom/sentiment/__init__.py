"""The tone of people's own words, and the shares that have none."""

from newsloom.sentiment.judge import Judgement, judge_posts
from newsloom.sentiment.loading import load_model
from newsloom.sentiment.local import LocalScorer
from newsloom.sentiment.model import SentimentModel
from newsloom.sentiment.passages import Passage

__all__ = ["Judgement", "LocalScorer", "Passage", "SentimentModel", "judge_posts", "load_model"]
