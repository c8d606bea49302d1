"""Cross-validation on one machine. The folds share one index, since no label enters it."""

from collections.abc import Sequence

import polars as pl

from newsloom.moods.arrays import Ints
from newsloom.moods.feature_votes import Opinions, hear_features
from newsloom.moods.index import extract_features
from newsloom.moods.lessons import learn_votes, teaching_sample
from newsloom.moods.lists import Postings
from newsloom.moods.method import Method
from newsloom.moods.posts import Posts, fold_of, label_names, label_numbers
from newsloom.moods.reference import Cards, Queries, arrange
from newsloom.moods.scores import Scores, confusion_of
from newsloom.moods.vectors import Counted, PunctuationScale, build_vectors
from newsloom.moods.vote import classify
from newsloom.moods.word_classes import word_classes_of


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
    postings, cards, opinions = vectors_of_folds(posts, truth, labels, method, folds)
    queries = Queries(postings.by_post(len(truth), postings.keys), cards)
    return classify(queries, arrange(postings, cards), labels, opinions, ks)


def vectors_of_folds(
    posts: Posts, truth: Ints, labels: int, method: Method, folds: int
) -> tuple[Postings, Cards, Opinions | None]:
    """Steps 1 and 2."""
    tokens = posts.tokens
    fold, words = fold_of(tokens.fingerprints, folds), word_classes_of(tokens, method)
    votes = None
    if method.name != "paper":
        sample = teaching_sample(posts, truth, tokens.posts)
        votes = learn_votes(sample, labels, words, method.bloom, folds)
    index = extract_features(tokens, words, method.bloom)
    counted = [Counted(shard, shard.counts, shard.counts > 1) for shard in index]
    vectors = build_vectors(counted, tokens.posts, tokens.posts, method)
    scale = PunctuationScale(tokens.punctuation.max(axis=0), vectors.peaks)
    cards = Cards(vectors.norms, scale.weigh(tokens.punctuation, method), truth, fold)
    opinions = votes and hear_features(index, tokens.punctuation, fold, votes)
    return vectors.postings, cards, opinions
