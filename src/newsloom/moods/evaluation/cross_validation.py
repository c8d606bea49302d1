"""Cross-validation on one machine. The folds share one index, since no label enters it."""

from collections.abc import Iterable, Sequence

import polars as pl

from newsloom.moods.blend.feature_votes import score_features
from newsloom.moods.blend.regression import learn_votes, regression_sample
from newsloom.moods.evaluation.scores import Scores, confusion_of
from newsloom.moods.features.word_classes import word_classes_of
from newsloom.moods.labels import DEFAULT_LABELS, LabelSet
from newsloom.moods.method import DEFAULT_METHOD, Method
from newsloom.moods.numeric.arrays import Ints
from newsloom.moods.numeric.lists import Postings
from newsloom.moods.posts import Posts, fold_of, label_names, label_numbers, prepare_labelled
from newsloom.moods.steps.index import extract_features
from newsloom.moods.steps.reference import Attributes, Queries, arrange, attributes_of
from newsloom.moods.steps.vectors import Counted, PunctuationScale, build_vectors
from newsloom.moods.steps.vote import FeatureScores, classify


def evaluate(
    texts: Iterable[str],
    labels: Iterable[str],
    method: Method = DEFAULT_METHOD,
    markers: LabelSet = DEFAULT_LABELS,
    folds: int = 10,
) -> Scores:
    """How well a model that `train` makes from these arguments names the posts that it left out."""
    return cross_validate(*prepare_labelled(texts, labels, markers), method, folds)[0]


def cross_validate(
    posts: Posts, labels: pl.Series, method: Method, folds: int, ks: Sequence[int] = ()
) -> list[Scores]:
    """The scores at each of `ks`, or at the method's own k."""
    names = label_names(labels.unique().to_list())
    truth = label_numbers(labels, names)
    predictions = predict_held_out(posts, truth, len(names), method, folds, ks or [method.k])
    return [Scores(names, confusion_of(truth, row, len(names))) for row in predictions]


def predict_held_out(
    posts: Posts, truth: Ints, labels: int, method: Method, folds: int, ks: Sequence[int]
) -> Ints:
    """For each k, each post's label as the other folds predict it."""
    postings, attributes, feature_scores = vectors_of_folds(posts, truth, labels, method, folds)
    queries = Queries(postings.by_post(len(truth), postings.keys), attributes)
    return classify(queries, arrange(postings, attributes), labels, feature_scores, ks)


def vectors_of_folds(
    posts: Posts, truth: Ints, labels: int, method: Method, folds: int
) -> tuple[Postings, Attributes, FeatureScores | None]:
    """Steps 1 and 2."""
    tokens = posts.tokens
    fold, words = fold_of(tokens.fingerprints, folds), word_classes_of(tokens, method)
    votes = None
    if method.name != "paper":
        sample = regression_sample(posts, truth, tokens.posts)
        votes = learn_votes(sample, labels, words, method.bloom, folds)
    index = extract_features(tokens, words, method.bloom)
    counted = [Counted(shard, shard.counts, shard.counts > 1) for shard in index]
    vectors = build_vectors(counted, tokens.posts, tokens.posts, method)
    scale = PunctuationScale(tokens.punctuation.max(axis=0), vectors.peaks)
    attributes = attributes_of(vectors.norms, scale.weigh(tokens.punctuation, method), truth, fold)
    feature_scores = votes and score_features(index, tokens.punctuation, fold, votes)
    return vectors.postings, attributes, feature_scores
