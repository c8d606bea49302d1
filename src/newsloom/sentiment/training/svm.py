"""Training the linear SVM: its terms, the search for C, and calibration."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from newsloom.sentiment.svm import LinearSvm, TfIdf
from newsloom.sentiment.terms import terms_of
from newsloom.sentiment.training.calibration import Calibration
from newsloom.sentiment.training.corpus import Corpus
from newsloom.sentiment.training.outcome import Fit, Progress
from newsloom.sentiment.word_table import WordTable

C_GRID = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Wang and Manning scale each term by how much it leans to the class. The power 0 is plain TF-IDF.
_RATIO_POWERS = (0.0, 0.4, 0.75)
_SMOOTHING = 0.5

# Fits a vectoriser to the examples with these numbers, and gives it with all examples' features.
_Vectorising = Callable[[NDArray[np.int64]], tuple[TfIdf | WordTable, Any]]


def fit_svm(corpus: Corpus, words: WordTable | None, progress: Progress) -> Fit[LinearSvm]:
    """On the mean vectors of `words`, or without them on TF-IDF."""
    vectorise = _mean_vectors(corpus, words) if words else _tfidf(corpus)
    powers = (0.0,) if words else _RATIO_POWERS
    _, features = vectorise(corpus.training)
    training, held = features[corpus.training], features[corpus.held]

    @cache
    def trial(power: float, c: float) -> Calibration:
        progress("SVM: choosing C", trial.cache_info().currsize, len(powers) + len(C_GRID) - 1)
        weights, bias = _hyperplanes(training, corpus, corpus.training, power, c)
        return corpus.calibration(held @ weights + bias)

    power = min(powers, key=lambda power: trial(power, 1.0).loss)
    c = min(C_GRID, key=lambda c: trial(power, c).loss)
    best = trial(power, c)
    vectoriser, features = vectorise(corpus.all)
    weights, bias = _hyperplanes(features, corpus, corpus.all, power, c)
    svm = LinearSvm(vectoriser, weights * best.scales, bias * best.scales + best.bias)
    described = (
        f"mean word vectors of {vectoriser.size} dimensions"
        if words
        else f"TF-IDF of {vectoriser.size:,} terms, times log-count ratios to the power {power:g}"
    )
    return Fit(svm, best.logits, {"SVM features": described, "C": f"{c:g}"})


def _mean_vectors(corpus: Corpus, words: WordTable) -> _Vectorising:
    features = words.features(corpus.tokens).astype(np.float64)
    return lambda _: (words, features)


def _tfidf(corpus: Corpus) -> _Vectorising:
    terms = terms_of(corpus.tokens)
    keys, columns = np.unique(terms.keys, return_inverse=True)
    presence = csr_array((np.ones(len(columns), bool), (terms.rows, columns.astype(np.int32))))

    def vectorise(rows: NDArray[np.int64]) -> tuple[TfIdf, csr_array]:
        texts_with_term = np.bincount(presence[rows].indices, minlength=len(keys))
        common = texts_with_term >= corpus.fewest_uses
        idf = np.log((1 + len(rows)) / (1 + texts_with_term[common])) + 1
        tfidf = TfIdf(keys[common], idf.astype(np.float32))
        return tfidf, tfidf.weigh(presence[:, common])

    return vectorise


def _hyperplanes(
    features: Any, corpus: Corpus, rows: NDArray[np.int64], power: float, c: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The weights and bias of each class against the rest. `features` are those of `rows`."""
    classes, importance = corpus.classes[rows], corpus.balanced_weights(rows)

    def against_the_rest(label: int) -> NDArray[np.float64]:
        scaled, scales = features, 1.0
        if power:
            scales = _log_count_ratios(features, classes == label) ** power
            scaled = features.copy()
            scaled.data *= scales[features.indices]
        svm = LinearSVC(C=c, tol=0.02, max_iter=10_000, random_state=0)
        svm.fit(scaled, classes == label, importance)
        return np.append(svm.coef_[0] * scales, svm.intercept_)

    if len(corpus.labels) == 2:
        planes = np.outer(against_the_rest(1), [-1, 1])
    else:
        planes = np.column_stack([against_the_rest(label) for label in range(len(corpus.labels))])
    return planes[:-1], planes[-1]


def _log_count_ratios(features: csr_array, in_class: NDArray[np.bool_]) -> Any:
    """Naive Bayes's ratio for each term, without its sign."""
    inside, outside = (
        _SMOOTHING + np.bincount(features[side].indices, minlength=features.shape[1])
        for side in (in_class, ~in_class)
    )
    return np.abs(np.log(inside / inside.sum()) - np.log(outside / outside.sum()))
