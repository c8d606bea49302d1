"""Learning moods from a desk's own posts, and deciding whether the result may be shown."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from newsloom.moods.labelling import label_posts
from newsloom.moods.labels import DEFAULT_LABELS, LabelSet
from newsloom.moods.model import MoodModel, train
from newsloom.moods.posts import fold_of, prepare

MIN_PER_LABEL = 100
# One post in five is held out.
_FOLDS = 5
_STANDARD_ERRORS = 3
_MARGIN = 0.05


@dataclass(frozen=True, slots=True)
class Trial:
    """The mean over labels of the share of held-out posts that were named right."""

    recall: float
    standard_error: float
    chance: float

    @property
    def beats_chance(self) -> bool:
        return self.recall - _STANDARD_ERRORS * self.standard_error >= self.chance + _MARGIN


@dataclass(frozen=True, slots=True)
class Learned:
    """There is a `trial` once `labelled` reaches `needed`, and a `model` if it beats chance."""

    labelled: int
    needed: int
    trial: Trial | None = None
    model: MoodModel | None = None


def learn_moods(texts: Iterable[str], labels: LabelSet = DEFAULT_LABELS, *, fewest: int) -> Learned:
    """From raw posts in one language, of which `fewest` must be labelled. Rare labels go unused."""
    found = label_posts(texts, labels)
    sizes = sorted(found["label"].value_counts()["count"], reverse=True)
    usable = found.filter(pl.len().over("label") >= MIN_PER_LABEL)
    lacking = max(
        fewest - len(found),
        sum(max(MIN_PER_LABEL - size, 0) for size in [*sizes, 0, 0][:2]),
    )
    if lacking > 0:
        return Learned(len(found), len(found) + lacking)
    trial = _try(usable, labels)
    model = None
    if trial.beats_chance:
        model = train(usable["text"], usable["label"].to_list(), markers=labels)
    return Learned(len(found), fewest, trial, model)


def _try(posts: pl.DataFrame, labels: LabelSet) -> Trial:
    held_out = fold_of(prepare(posts["text"], labels).tokens.fingerprints, _FOLDS) == 0
    taught, tested = posts.filter(~held_out), posts.filter(held_out)
    model = train(taught["text"], taught["label"].to_list(), markers=labels)
    is_right = pl.Series(model.predict(tested["text"])) == tested["label"]
    by_label = tested.with_columns(right=is_right).group_by("label").agg(pl.sum("right"), pl.len())
    sizes = by_label["len"].to_numpy()
    recalls = by_label["right"].to_numpy() / sizes
    error = np.sqrt((recalls * (1 - recalls) / sizes).sum()) / len(sizes)
    return Trial(float(recalls.mean()), float(error), 1 / len(sizes))
