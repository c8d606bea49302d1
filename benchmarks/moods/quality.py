"""Ten-fold macro F1 beside naive Bayes and a linear SVM, with emoji and duplicates removed."""

from pathlib import Path

import numpy as np
import polars as pl

from newsloom.moods import DEFAULT_LABELS, Bloom, Method
from newsloom.moods.evaluation.baselines import baseline_scores
from newsloom.moods.evaluation.cross_validation import cross_validate
from newsloom.moods.posts import from_cleaned, prepare

METHODS = {
    "blend": Method(),
    "paper": Method("paper"),
    "paper, Bloom filter": Method("paper", bloom=Bloom()),
}


def compare(tweets: Path) -> None:
    for name, column in (("emoji", "mood"), ("hashtags", "label")):
        rows = pl.read_ndjson(tweets / f"{name}.jsonl.gz").drop_nulls(column)
        posts = prepare(rows["text"], DEFAULT_LABELS)
        firsts = np.sort(np.unique(posts.tokens.fingerprints, return_index=True)[1])
        posts, labels = from_cleaned(posts.texts.gather(firsts)), rows[column].gather(firsts)
        print(f"{name}, {column}: {len(labels):,} posts")
        scores = {key: cross_validate(posts, labels, each, 10)[0] for key, each in METHODS.items()}
        for key, each in (scores | baseline_scores(posts, labels, 10)).items():
            print(f"  {key:<32} F1 {each.f1:.4f}  no match {each.no_match:.1%}", flush=True)
