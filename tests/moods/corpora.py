"""Generated posts: Zipf-distributed words, with some that lean towards each label."""

import random
from itertools import product

from newsloom.moods import Bloom, Method

LABELS = ("anger", "joy", "sadness")
MARKERS = {"anger": "😡", "joy": ":)", "sadness": "#sad"}
_WORDS = ["".join(letters) for letters in product("bdfgklmn", "aeiou", "rstvz")]
_OTHERS = [",", ",", ".", "!", "?", "!!", "...", "?!", '"', "--", "\n", "URL", "REF", "TAG", "RT"]

# With so few words, the bounds of the word classes must be far higher than the paper's.
OVERLAP = {"frequent_above": 5000, "content_below": 35_000}
GAP = {"frequent_above": 30_000, "content_below": 6000}
METHODS = {
    "paper": Method("paper"),
    "paper, overlapping bounds": Method("paper", k=7, threshold=0.04, **OVERLAP),
    "paper, regular words": Method("paper", k=4, **GAP),
    "paper, one neighbour": Method("paper", k=1, threshold=0, **GAP),
    "paper, few matches": Method("paper", k=6, threshold=0.4, **GAP),
    "paper, crowded filter": Method("paper", k=9, bloom=Bloom(24, 3), **GAP),
    "blend": Method(k=10, threshold=0.04, **GAP),
    "blend, filter": Method(bloom=Bloom(200, 2), **OVERLAP),
}


def examples(count, seed=0, leaning=0.25):
    """Pairs of a text and a label, with some duplicates, whose labels may differ."""
    rng, made = random.Random(seed), []
    for _ in range(count):
        (label,) = rng.choices(LABELS, [2, 3, 1.5])
        is_copy = made and rng.random() < 0.08
        made.append((rng.choice(made)[0] if is_copy else _text(rng, label, leaning), label))
    return made


def marked(count, seed=0, leaning=0.25):
    """Raw posts, each ending in its label's marker."""
    return [f"{text} {MARKERS[label]}" for text, label in examples(count, seed, leaning)]


def _text(rng, label, leaning):
    tokens = []
    for word in rng.choices(_WORDS, [1 / rank for rank in range(1, 201)], k=rng.randint(1, 14)):
        if rng.random() < leaning:
            word = rng.choice(_WORDS[40 + LABELS.index(label) : 100 : 3])
        tokens.append(rng.choice([word] * 8 + [word.title(), word.upper(), f"{word}'s"]))
        if rng.random() < 0.2:
            tokens.append(rng.choice(_OTHERS))
    return " ".join(tokens)
