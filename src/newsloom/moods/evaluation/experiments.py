"""The paper's experiments: k, Bloom filters, binary classification, space and time."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, TypeAlias

import polars as pl

from newsloom.moods.evaluation.baselines import baseline_scores
from newsloom.moods.evaluation.scores import Scores
from newsloom.moods.features.word_classes import word_classes_of
from newsloom.moods.method import NEUTRAL, Bloom, Method, neutral_among
from newsloom.moods.posts import Posts, from_cleaned
from newsloom.moods.steps.index import extract_features

# Either engine's cross-validation: posts, labels, method, folds and the values of k.
Validator: TypeAlias = Callable[[Posts, pl.Series, Method, int, Sequence[int]], list[Scores]]
Setting: TypeAlias = Literal["multi-class", "binary"]

KS = (50, 100, 150, 200)
_SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)
_KEY_BITS, _WEIGHT_BITS = 64, 32


@dataclass(frozen=True, slots=True)
class Quality:
    """In the binary setting, the mean over the labels."""

    setting: Setting
    bloom: bool
    k: int
    f1: float
    no_match: float


@dataclass(frozen=True, slots=True)
class Baseline:
    setting: Setting
    classifier: str
    f1: float


@dataclass(frozen=True, slots=True)
class Space:
    """Of every post's features, each as a 64-bit key or as its positions, with a 32-bit weight."""

    bloom: bool
    features: int
    bytes: int


@dataclass(frozen=True, slots=True)
class Timing:
    bloom: bool
    posts: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Experiments:
    quality: list[Quality]
    baselines: list[Baseline]
    space: list[Space]
    space_saved: float
    timings: list[Timing]


def run_experiments(
    posts: Posts,
    labels: pl.Series,
    neutral: pl.Series | None,
    method: Method,
    folds: int,
    validate: Validator,
) -> Experiments:
    """`neutral` are cleaned texts with no mood. Without them there is no binary setting."""
    variants = {
        False: replace(method, bloom=None),
        True: replace(method, bloom=method.bloom or Bloom()),
    }
    settings: dict[Setting, list[tuple[Posts, pl.Series]]] = {"multi-class": [(posts, labels)]}
    if neutral is not None:
        settings["binary"] = list(_against_neutral(posts, labels, neutral))
    quality, baselines = [], []
    for setting, corpora in settings.items():
        for bloom, variant in variants.items():
            runs = [validate(*corpus, variant, folds, KS) for corpus in corpora]
            for k, scores in zip(KS, zip(*runs, strict=True), strict=True):
                f1, no_match = fmean(s.f1 for s in scores), fmean(s.no_match for s in scores)
                quality.append(Quality(setting, bloom, k, f1, no_match))
        peers = [baseline_scores(*corpus, folds) for corpus in corpora]
        baselines += [
            Baseline(setting, name, fmean(each[name].f1 for each in peers)) for name in peers[0]
        ]
    plain, encoded = (_space(posts, variant) for variant in variants.values())
    timings = [
        Timing(bloom, len(part[1]), _seconds(validate, part, variant, folds))
        for part in (_share_of(posts, labels, share) for share in _SHARES)
        for bloom, variant in variants.items()
    ]
    saved = 1 - encoded.bytes / plain.bytes if plain.bytes else 0.0
    return Experiments(quality, baselines, [plain, encoded], saved, timings)


def _against_neutral(
    posts: Posts, labels: pl.Series, neutral: pl.Series
) -> Iterator[tuple[Posts, pl.Series]]:
    """For each label, as many of its posts as of neutral ones."""
    names = set(labels)
    for label in sorted(names - {neutral_among(names)}):
        sides = (posts.texts.filter(labels == label), neutral)
        size = min(map(len, sides))
        texts = pl.concat(side.sample(size, seed=0) for side in sides)
        yield from_cleaned(texts), pl.Series([label] * size + [NEUTRAL] * size)


def _share_of(posts: Posts, labels: pl.Series, share: float) -> tuple[Posts, pl.Series]:
    """That share of each label's posts."""
    drawn = pl.int_range(pl.len()).shuffle(seed=0) < pl.len() * share
    kept = labels.to_frame("label").select(drawn.over("label")).to_series()
    return from_cleaned(posts.texts.filter(kept)), labels.filter(kept)


def _seconds(
    validate: Validator, corpus: tuple[Posts, pl.Series], method: Method, folds: int
) -> float:
    started = time.perf_counter()
    validate(*corpus, method, folds, [method.k])
    return time.perf_counter() - started


def _space(posts: Posts, method: Method) -> Space:
    bloom = method.bloom
    index = extract_features(posts.tokens, word_classes_of(posts.tokens, method), bloom)
    entries = sum(len(shard.postings.items) for shard in index)
    key_bits = bloom.hashes * (bloom.bits - 1).bit_length() if bloom else _KEY_BITS
    return Space(
        bloom=bloom is not None,
        features=sum(len(shard.keys) for shard in index),
        bytes=math.ceil(entries * (key_bits + _WEIGHT_BITS) / 8),
    )
