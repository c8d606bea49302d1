"""Training the CNN: the search for its filters' widths and count, and calibration."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from newsloom.sentiment.cnn import Cnn
from newsloom.sentiment.tokens import text_bounds
from newsloom.sentiment.training.calibration import Calibration
from newsloom.sentiment.training.corpus import Corpus
from newsloom.sentiment.training.descent import concatenated, descend, untrained
from newsloom.sentiment.training.outcome import Fit, Progress
from newsloom.sentiment.word_table import WordTable

WIDTHS = ((1, 2, 3), (3, 4, 5), (2, 3, 4, 5))
COUNTS = (50, 100)
_SEARCH_EXAMPLES = 6_000


def fit_cnn(corpus: Corpus, words: WordTable, progress: Progress) -> Fit[Cnn]:
    texts = np.split(words.rows(corpus.tokens), text_bounds(corpus.tokens)[1:-1])
    held = concatenated([texts[row] for row in corpus.held])
    shuffled = np.random.default_rng(0).permutation(corpus.training)

    def network(widths: tuple[int, ...], count: int, rows: NDArray[np.int64], task: str) -> Cnn:
        cnn, classes = untrained(words, widths, count, len(corpus.labels)), corpus.classes[rows]
        weights = corpus.balanced_weights(rows)
        descend(cnn, [texts[row] for row in rows], classes, weights, partial(progress, task))
        return cnn

    @cache
    def trial(widths: tuple[int, ...], count: int, examples: int) -> Calibration:
        task = f"CNN: trying {count} filters of widths {widths} on {examples:,} examples"
        cnn = network(widths, count, shuffled[:examples], task)
        return corpus.calibration(cnn.classify(cnn.convolve(*held).strengths))

    sample = min(_SEARCH_EXAMPLES, len(shuffled))
    widths = min(WIDTHS, key=lambda widths: trial(widths, COUNTS[0], sample).loss)
    count = min(COUNTS, key=lambda count: trial(widths, count, sample).loss)
    best = trial(widths, count, len(shuffled))
    cnn = network(widths, count, corpus.all, "CNN: training on all examples")
    calibrated = replace(
        cnn,
        weights=(cnn.weights * best.scales).astype(np.float32),
        bias=(cnn.bias * best.scales + best.bias).astype(np.float32),
    )
    choices = {
        "CNN filters": f"{count} of each of the widths {', '.join(map(str, widths))}",
        "CNN words": f"{len(words.keys):,} vectors of {words.size} dimensions",
    }
    return Fit(calibrated, best.logits, choices)
