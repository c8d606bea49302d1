"""The tone of people's own words, and the shares that have none."""

from newsloom.sentiment.judge import Judgement, judge_posts
from newsloom.sentiment.model import SentimentModel, load_model

__all__ = ["Judgement", "SentimentModel", "judge_posts", "load_model"]
