"""Training the linear SVM: vocabulary, the search for C, and calibration. Needs scikit-learn."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import LinearSVC

from newsloom.errors import NewsloomError
from newsloom.records import Polarity
from newsloom.sentiment.model import SentimentModel
from newsloom.sentiment.svm import LinearSvm, TfIdf
from newsloom.sentiment.terms import Terms, terms_of
from newsloom.sentiment.tokens import NO_KEY, Tokens, tokenize

C_GRID = (0.03, 0.06, 0.125, 0.25, 0.5, 1.0)
_FEWEST_TEXTS_PER_TERM = 3
# Pairs are many and rare, so at full IDF they drown the words.
_PAIR_WEIGHT = 0.6
_CAPITALISED_PART_OF_A_NAME = 0.6


@dataclass(frozen=True, slots=True)
class Example:
    """`weight` is how much the example counts beside others of its class."""

    text: str
    label: Polarity
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class TrainedSvm:
    """The model of the best C, and the macro recall on the validation examples of each C tried."""

    model: SentimentModel
    recall_by_c: Mapping[float, float]


def train_svm(
    training: Sequence[Example], validation: Sequence[Example], languages: Collection[str]
) -> TrainedSvm:
    """Fit on `training`; choose C and calibrate on `validation`.

    Every class counts alike in each step: how common a class is in a corpus says nothing about
    how common it is in the reaction to a story.
    """
    labels = _shared_labels(training, validation)
    terms = terms_of(_without_names(tokenize(example.text for example in training)))
    tfidf = _fit_tfidf(terms)
    vectors, (classes, weights) = tfidf.vectors(terms), _targets(training, labels)
    held_vectors = tfidf.vectors(terms_of(tokenize(example.text for example in validation)))
    held_classes, held_weights = _targets(validation, labels)

    candidates, recall_by_c = {}, {}
    for c in C_GRID:
        svm = LinearSVC(C=c, dual=True, tol=0.01, random_state=0).fit(vectors, classes, weights)
        margins = held_vectors @ svm.coef_.T + svm.intercept_
        calibration = LogisticRegression().fit(margins, held_classes, held_weights)
        candidates[c] = _calibrated(tfidf, svm, calibration)
        recall_by_c[c] = balanced_accuracy_score(
            held_classes, calibration.predict(margins), sample_weight=held_weights
        )
    best = candidates[max(recall_by_c, key=recall_by_c.__getitem__)]
    return TrainedSvm(SentimentModel(frozenset(languages), labels, best), recall_by_c)


def _shared_labels(
    training: Sequence[Example], validation: Sequence[Example]
) -> tuple[Polarity, ...]:
    trained = sorted({example.label for example in training})
    validated = sorted({example.label for example in validation})
    if len(trained) < 2 or trained != validated:
        raise NewsloomError(
            f"The training examples have the labels {trained} and the validation examples "
            f"{validated}. Give both the same labels, at least two."
        )
    return tuple(trained)


def _targets(
    examples: Sequence[Example], labels: Sequence[Polarity]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Each example's class, and its weight once the classes are balanced."""
    classes = np.array([labels.index(example.label) for example in examples])
    weights = np.array([example.weight for example in examples])
    totals = np.bincount(classes, weights)
    return classes, weights * totals.mean() / totals[classes]


def _without_names(tokens: Tokens) -> Tokens:
    """Blank the words and stems that are mostly capitalised in mid-sentence.

    Otherwise whoever was unpopular in the corpus would turn every mention of their name negative.
    """
    blanked = tokens.copy()
    mid_sentence = tokens[1:][tokens["lower_case"][:-1]]
    for field in ("form", "stem"):
        keys, which, seen = np.unique(mid_sentence[field], return_inverse=True, return_counts=True)
        capitalised = np.bincount(which, mid_sentence["capitalised"])
        names = keys[(capitalised >= 2) & (capitalised >= _CAPITALISED_PART_OF_A_NAME * seen)]
        blanked[field][np.isin(tokens[field], names)] = NO_KEY
    return blanked


def _fit_tfidf(terms: Terms) -> TfIdf:
    keys, first, columns = np.unique(terms.keys, return_index=True, return_inverse=True)
    presence = csr_array((np.ones(len(columns), dtype=bool), (terms.rows, columns)))
    texts_with_term = np.bincount(presence.indices)
    idf = np.log((1 + terms.texts) / (1 + texts_with_term)) + 1
    idf[terms.is_pair[first]] *= _PAIR_WEIGHT
    common = texts_with_term >= min(_FEWEST_TEXTS_PER_TERM, terms.texts)
    return TfIdf(keys[common], idf[common].astype(np.float32))


def _calibrated(tfidf: TfIdf, svm: LinearSVC, calibration: LogisticRegression) -> LinearSvm:
    weights = svm.coef_.T @ calibration.coef_.T
    bias = svm.intercept_ @ calibration.coef_.T + calibration.intercept_
    if len(bias) == 1:  # With two classes scikit-learn keeps only the second one's log-odds.
        weights, bias = np.hstack([np.zeros_like(weights), weights]), np.array([0, *bias])
    return LinearSvm(tfidf, weights, bias)
