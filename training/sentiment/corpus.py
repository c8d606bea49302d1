"""What the shipped encoder learns from, epoch by epoch."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl
import regex

from newsloom.records import Polarity
from newsloom.sentiment.passages import Example, Passage
from training.sentiment.contrasts import contrasts

_NAME = re.compile(r"[A-Z][a-z]{3,}(?: [A-Z][a-z]+)?")
_CAPITALISED_PRONOUNS = {"They", "Their", "Them"}
_ANONYMOUS = "[NAME]"
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")
_TONE_OF_MOOD: dict[str, Polarity] = {"love": "positive", "anger": "negative"}
# Only these emotions are felt towards someone; grief beside a name is no stance against them.
_STANCE_OF_EMOTION: dict[str, Polarity] = {
    "admiration": "positive",
    "love": "positive",
    "gratitude": "positive",
    "anger": "negative",
    "annoyance": "negative",
    "disgust": "negative",
    "disapproval": "negative",
    "neutral": "neutral",
}


def epochs(data: Path) -> list[list[Example]]:
    """The first epoch is broad; the second keeps nearer to the two tasks."""
    rng = random.Random(0)
    tweets, news = read(data, "tweeteval-train"), read(data, "newsmtsc-train")
    names = sorted({name for example in news if (name := _name_in(example))})
    emotions = _rows(data / "sentiment/goemotions-train.jsonl.gz")
    rng.shuffle(emotions)
    comments = list(_comments(emotions, names, rng))
    stances = list(_stances_in_comments(emotions, names, rng))
    everyday = rng.sample(read(data, "tse-train"), 7_000)

    def renamed() -> list[Example]:
        # Otherwise whoever was unpopular in the corpus would be so in every story.
        return [_renamed(example, rng.choice(names)) for example in news]

    # Each epoch gets its own part of the sets that only add variety.
    broad = [*comments[:9_000], *everyday[:5_000], *_emoji_labelled(data, 4_000), *stances[:2_000]]
    narrow = [*comments[9_000:12_000], *everyday[5_000:], *stances[2_000:3_000]]
    return [
        [*tweets, *renamed(), *broad, *contrasts(names, 10, rng)],
        [*tweets, *renamed(), *news, *narrow, *contrasts(names, 12, rng)],
    ]


def validation(data: Path) -> list[Example]:
    parts = ("tweeteval-dev", "newsmtsc-dev_rw", "newsmtsc-dev_mt")
    return [example for part in parts for example in read(data, part)]


def read(data: Path, name: str) -> list[Example]:
    return [
        Example(
            Passage(row["text"], (row["start"], row["end"]) if "start" in row else None),
            row["label"],
        )
        for row in _rows(data / f"sentiment/{name}.jsonl.gz")
    ]


def _rows(path: Path) -> list[dict[str, Any]]:
    return pl.read_ndjson(path).filter(pl.col("text").str.strip_chars() != "").to_dicts()


def _name_in(example: Example) -> str | None:
    target = example.passage.text[slice(*example.passage.target)]
    return target if _NAME.fullmatch(target) and target not in _CAPITALISED_PRONOUNS else None


def _renamed(example: Example, new: str) -> Example:
    if (old := _name_in(example)) is None:
        return example
    text, (start, end) = example.passage.text, example.passage.target
    before, after = text[:start].replace(old, new), text[end:].replace(old, new)
    passage = Passage(before + new + after, (len(before), len(before) + len(new)))
    return replace(example, passage=passage)


def _comments(
    emotions: Sequence[dict[str, Any]], names: Sequence[str], rng: random.Random
) -> Iterator[Example]:
    for row in emotions:
        if row["sentiment"] in ("positive", "neutral", "negative"):
            text = row["text"].replace(_ANONYMOUS, rng.choice(names))
            # Its raters were asked for emotions, and call many a plain opinion neutral.
            yield Example(
                Passage(text), row["sentiment"], 0.3 if row["label"] == "neutral" else 0.7
            )


def _stances_in_comments(
    emotions: Sequence[dict[str, Any]], names: Sequence[str], rng: random.Random
) -> Iterator[Example]:
    for row in emotions:
        stance = _STANCE_OF_EMOTION.get(row["label"])
        if stance and row["text"].count(_ANONYMOUS) == 1:
            name, start = rng.choice(names), row["text"].index(_ANONYMOUS)
            passage = Passage(row["text"].replace(_ANONYMOUS, name), (start, start + len(name)))
            yield Example(passage, stance, 0.25 if stance == "neutral" else 0.6)


def _emoji_labelled(data: Path, count: int) -> list[Example]:
    """Tweets labelled by their emoji, which are then taken out."""
    tweets = pl.read_ndjson(data / "tweets/emoji.jsonl.gz", infer_schema_length=None).filter(
        pl.col("mood").is_in(list(_TONE_OF_MOOD)),
        pl.col("text").str.len_chars().is_between(50, 160),
    )
    return [
        Example(Passage(_EMOJI.sub(" ", text)), _TONE_OF_MOOD[mood], 0.4)
        for text, mood in tweets.select("text", "mood").sample(count, seed=0).iter_rows()
    ]
