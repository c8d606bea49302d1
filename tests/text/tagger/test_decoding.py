from itertools import product

import numpy as np
import regex

from newsloom.text.tagger.decoding import FIRST, INSIDE, LAST, OUTSIDE, SINGLE, best_spans

LETTERS = {OUTSIDE: "o", SINGLE: "s", FIRST: "f", INSIDE: "i", LAST: "l"}


def spans_by_trying_every_path(scores):
    paths = {
        "".join(LETTERS[step] for step in path): scores[range(len(scores)), path].sum()
        for path in product(LETTERS, repeat=len(scores))
    }
    best = max((path for path in paths if regex.fullmatch("(o|s|fi*l)*", path)), key=paths.get)
    return [found.span() for found in regex.finditer("s|fi*l", best)]


def test_best_spans_are_those_of_the_best_well_formed_path():
    random = np.random.default_rng(0)
    for length in [1, 2, 3, 4] * 10 + [5] * 5:
        scores = random.normal(size=(length, len(LETTERS))).astype(np.float32)
        assert best_spans(scores) == spans_by_trying_every_path(scores)
