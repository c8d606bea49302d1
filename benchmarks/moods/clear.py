"""How many of a model's guesses a story counts, and how often those are right."""

import gzip
import json
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from newsloom.aggregate.moods import clear_guesses
from newsloom.moods import NEUTRAL, label_posts, train

_POSTS, _HELD_OUT, _FEWEST_OF_A_MOOD = 70_000, 5000, 500


def measure(tweets: Path) -> None:
    with gzip.open(tweets / "emoji.jsonl.gz") as lines:
        texts = [row["text"] for row in map(json.loads, lines) if row.get("mood")]
    # The bound was chosen on the first posts of this order.
    Random(3).shuffle(texts)
    posts = label_posts(texts[-_POSTS:]).filter(pl.len().over("label") >= _FEWEST_OF_A_MOOD)
    training, test = posts[:-_HELD_OUT], posts[-_HELD_OUT:]
    truth = test["label"].to_numpy()
    for part in (training[:1500], training):
        model = train(part["text"], part["label"])
        clear = np.array(clear_guesses(test["text"], model))
        counted = clear != NEUTRAL
        print(
            f"{len(part):,} posts, {len(model.labels)} moods: {counted.mean():.0%} counted, "
            f"{np.mean((clear == truth)[counted]):.0%} of those right, "
            f"{np.mean(model.predict(test['text']) == truth):.0%} of all"
        )
