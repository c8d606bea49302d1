import numpy as np
import pytest

from newsloom.moods import DEFAULT_LABELS, Bloom, Method
from newsloom.moods.features.names import name_features
from newsloom.moods.features.occurrences import encode
from newsloom.moods.features.word_classes import (
    CONTENT,
    FREQUENT,
    REGULAR,
    classify_words,
    word_classes_of,
)
from newsloom.moods.posts import prepare
from newsloom.moods.steps.index import extract_features

# In a corpus of a few words, one occurrence makes a content word and three a high-frequency word.
FILLER = "the the the of of of very"
BOUNDS = Method(frequent_above=200_000, content_below=100_000)


def features(text, method=BOUNDS, filler=FILLER):
    texts, tokens = prepare([text, filler], DEFAULT_LABELS)
    named = name_features(texts.to_list(), tokens, word_classes_of(tokens, method), None)
    return set(next(named).values())


def without_patterns(text):
    return {name for name in features(text) if not name.startswith("[")}


def test_ngrams_have_up_to_five_words():
    found = without_patterns("a b c d e f")
    assert len(found) == 6 + 5 + 4 + 3 + 2
    assert {"a b c d e", "b c d e f"} < found


def test_ngrams_cross_a_comma_but_not_a_sentence_or_a_meta_word():
    found = without_patterns("a, b. c\nd @ann e")
    assert found == {"a", "b", "c", "d", "e", "a b"}


def test_punctuation_runs_are_words_and_meta_words_are_not():
    assert without_patterns("RT @ann! tag?! https://a.example/x #news") == {"tag", "?!"}


def test_pattern_skips_regular_words():
    assert "[the _ of]" in features("the very end of")
    assert "[the _ _ of]" in features("the bitter end of")


def test_approximate_match_counts_a_tenth():
    tokens = prepare(["the very end of", "the top of", "the of the of very"], DEFAULT_LABELS).tokens
    index = extract_features(tokens, word_classes_of(tokens, BOUNDS), None)
    amounts = [
        shard.postings.values[start : start + 2].tolist()
        for shard in index
        for start, length in zip(shard.postings.starts, shard.postings.lengths, strict=False)
        if length == 2 and shard.groups[start] == 2
    ]
    assert amounts == [[1, 10]]


@pytest.mark.parametrize(
    ("method", "classes"),
    [
        (Method(), [CONTENT, CONTENT, FREQUENT, FREQUENT]),
        (Method(frequent_above=1000, content_below=10), [CONTENT, REGULAR, REGULAR, FREQUENT]),
    ],
)
def test_overlap_is_split_at_its_midpoint_and_a_gap_holds_regular_words(method, classes):
    keys = np.arange(4, dtype=np.uint64)
    words = classify_words(keys, np.array([9, 505, 506, 1001]), 10**6, method)
    assert words.of(keys, np.zeros(4, np.uint8)).tolist() == classes


def test_words_are_found_in_any_script_and_case():
    texts = [
        "Привет, МИР’s café",
        "привет мир's CAFE\u0301",
        "привет мир café",
        "好 天气",
        "好天 气",
    ]
    one, same, other, spaced, unspaced = prepare(texts, DEFAULT_LABELS).tokens.fingerprints
    assert one == same != other
    assert spaced == unspaced


def test_five_punctuation_features_are_counted():
    tokens = prepare(["RT @ann: WHAT a “Day”!!! Isn't it? 😀"], DEFAULT_LABELS).tokens
    assert tokens.punctuation.tolist() == [[5, 3, 1, 2, 3]]


def test_filter_has_as_many_keys_as_sets_of_positions():
    keys = np.random.default_rng(0).integers(2**64, size=5000, dtype=np.uint64)
    assert len(np.unique(encode(keys, Bloom(5, 3)))) == 5 + 10 + 10
    assert len(np.unique(encode(keys, Bloom(2**40, 7)))) == 5000
