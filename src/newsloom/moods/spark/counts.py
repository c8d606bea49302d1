"""Step 1 across blocks: each block indexes its own posts, and learns the corpus's counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pyspark import RDD, Broadcast

from newsloom.moods.features.word_classes import WordClasses, classify_words, count_words
from newsloom.moods.method import Method
from newsloom.moods.numeric.arrays import Flags, Ints, Keys, Longs, offsets
from newsloom.moods.spark.blocks import Block, exchange, key_ranges, with_numbers
from newsloom.moods.steps.index import Shard, extract_features
from newsloom.moods.steps.vectors import Counted


class _Seen(NamedTuple):
    """One block's features in one range of keys."""

    block: int
    keys: Keys
    counts: Ints
    is_reference: bool
    is_query: bool


class Totals(NamedTuple):
    """The answer to a `_Seen`, in the same order, so that no key travels back."""

    part: int
    counts: Ints
    can_match: Flags


def corpus_words(blocks: RDD[Block], method: Method) -> WordClasses:
    """Only the frequent words reach the driver: about 250 with the paper's bounds."""
    parts = blocks.getNumPartitions()

    def send(block: Block) -> Iterator[tuple[int, tuple[Keys, Longs]]]:
        keys, counts = count_words(block.posts().tokens)
        return ((part, (keys[span], counts[span])) for part, span in key_ranges(keys, parts))

    def classify(received: list[tuple[Keys, Longs]]) -> WordClasses:
        keys, places = _distinct([keys for keys, _ in received])
        counts = np.bincount(places, np.concatenate([counts for _, counts in received]))
        return classify_words(keys, counts.astype(np.int64), total, method)

    counted = exchange(blocks.flatMap(send), parts).filter(bool)
    total = counted.flatMap(lambda received: (int(counts.sum()) for _, counts in received)).sum()
    none = WordClasses(np.empty(0, np.uint64), np.empty(0, np.uint8))
    return WordClasses._make(
        map(np.concatenate, zip(none, *counted.map(classify).collect(), strict=True))
    )


def corpus_counts(
    blocks: RDD[Block], words: Broadcast[WordClasses], method: Method
) -> RDD[list[Totals]]:
    """For each block, how often its features occur in the reference blocks."""
    parts = blocks.getNumPartitions()

    def send(numbered: tuple[int, Block]) -> Iterator[tuple[int, _Seen]]:
        number, block = numbered
        index = extract_features(block.posts().tokens, words.value, method.bloom)
        keys = np.concatenate([shard.keys for shard in index])
        counts = np.concatenate([shard.counts for shard in index]).astype(np.int32)
        for part, span in key_ranges(keys, parts):
            yield part, _Seen(number, keys[span], counts[span], block.is_reference, block.is_query)

    received = exchange(with_numbers(blocks).flatMap(send), parts)
    return exchange(with_numbers(received).flatMap(lambda pair: _add_up(*pair)), parts)


def with_totals(index: Sequence[Shard], totals: list[Totals]) -> list[Counted]:
    none = Totals(-1, np.empty(0, np.int32), np.empty(0, np.bool_))
    totals = sorted([none, *totals], key=lambda each: each.part)
    cuts = offsets(np.array([len(shard.keys) for shard in index]))[1:-1]
    counts = np.split(np.concatenate([each.counts for each in totals], dtype=np.int64), cuts)
    can_match = np.split(np.concatenate([each.can_match for each in totals]), cuts)
    return list(map(Counted, index, counts, can_match))


def _add_up(part: int, received: list[_Seen]) -> Iterator[tuple[int, Totals]]:
    if not received:
        return
    keys, places = _distinct([seen.keys for seen in received])
    own_places = np.split(places, offsets(np.array([len(seen.keys) for seen in received]))[1:-1])
    in_reference, everywhere = np.zeros((2, len(keys)), np.int64)
    in_query = np.zeros(len(keys), np.bool_)
    for seen, own in zip(received, own_places, strict=True):
        everywhere[own] += seen.counts
        if seen.is_reference:
            in_reference[own] += seen.counts
        if seen.is_query:
            in_query[own] = True
    can_match = in_query & (in_reference > 0) & (everywhere > 1)
    counts = in_reference.clip(max=np.iinfo(np.int32).max).astype(np.int32)
    for seen, own in zip(received, own_places, strict=True):
        yield seen.block, Totals(part, counts[own], can_match[own])


def _distinct(runs: Sequence[Keys]) -> tuple[Keys, Longs]:
    """Asking for first places makes NumPy sort by merging, which is quick on sorted runs."""
    keys, _, places = np.unique(np.concatenate(runs), return_index=True, return_inverse=True)
    return keys, places
