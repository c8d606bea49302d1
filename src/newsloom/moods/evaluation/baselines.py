"""Naive Bayes and a linear SVM on the same cleaned texts and folds as MR-SAT."""

from functools import partial

import numpy as np
import polars as pl

from newsloom.extras import needing
from newsloom.moods.evaluation.scores import Scores, confusion_of
from newsloom.moods.posts import Posts, fold_of, label_names, label_numbers
from newsloom.moods.steps.vote import NO_MATCH

with needing("train"):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.svm import LinearSVC

# C is the best of 0.1, 0.3 and 1 on balanced samples of tweets.
_CLASSIFIERS = {
    "naive Bayes": partial(MultinomialNB, alpha=0.3, fit_prior=False),
    "linear SVM": partial(LinearSVC, C=0.1, class_weight="balanced", tol=0.01, random_state=0),
}


def baseline_scores(posts: Posts, labels: pl.Series, folds: int) -> dict[str, Scores]:
    """On the TF-IDF of words and pairs, which like MR-SAT's counts is taken over all folds."""
    names = label_names(labels.unique().to_list())
    truth, fold = label_numbers(labels, names), fold_of(posts.tokens.fingerprints, folds)
    # A text's beginning is a token too, so that there is always a vocabulary.
    vectorizer = TfidfVectorizer(
        token_pattern=r"^|\w+|[!?]", ngram_range=(1, 2), min_df=2, sublinear_tf=True
    )
    vectors = vectorizer.fit_transform(posts.texts.to_list())
    scores = {}
    for name, classifier in _CLASSIFIERS.items():
        predicted = np.full_like(truth, NO_MATCH)
        for tested in (fold == number for number in np.unique(fold)):
            if len(np.unique(truth[~tested])) > 1:
                fitted = classifier().fit(vectors[~tested], truth[~tested])
                predicted[tested] = fitted.predict(vectors[tested])
        scores[name] = Scores(names, confusion_of(truth, predicted, len(names)))
    return scores
