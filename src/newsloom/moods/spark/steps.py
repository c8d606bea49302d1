"""Steps 1 and 2 as a chain of Spark stages, up to where each block can classify its own posts."""

from typing import NamedTuple

import numpy as np
import polars as pl
from pyspark import RDD, Broadcast

from newsloom.moods.blend.feature_votes import FeatureVotes, score_features
from newsloom.moods.blend.regression import learn_votes, regression_sample
from newsloom.moods.features.word_classes import WordClasses
from newsloom.moods.method import Method
from newsloom.moods.numeric.arrays import Ints, Longs
from newsloom.moods.posts import fold_of, label_numbers
from newsloom.moods.spark.blocks import Block, exchange, persisted
from newsloom.moods.spark.counts import Totals, corpus_counts, with_totals
from newsloom.moods.spark.matches import BlockPiece, Piece, fetch_matches, merge
from newsloom.moods.steps.index import extract_features
from newsloom.moods.steps.reference import NO_FOLD, Queries, Reference, arrange, attributes_of
from newsloom.moods.steps.vectors import PunctuationScale, Vectors, build_vectors
from newsloom.moods.steps.vote import FeatureScores


class Job(NamedTuple):
    """What every task knows. `posts` counts the training posts; `folds` is None in prediction."""

    method: Method
    labels: tuple[str, ...]
    posts: int
    folds: int | None
    words: Broadcast[WordClasses]


class Search(NamedTuple):
    """A block's posts and all that they can match. `rows` are those of the reference's origins."""

    block: Block
    queries: Queries
    feature_scores: FeatureScores | None
    reference: Reference
    rows: Longs


class _Built(NamedTuple):
    block: Block
    vectors: Vectors
    punctuation: Ints
    labels: Ints
    folds: Ints
    feature_scores: FeatureScores | None

    def own_piece(self, scale: PunctuationScale, method: Method) -> BlockPiece:
        punctuation = scale.weigh(self.punctuation, method)
        attributes = attributes_of(self.vectors.norms, punctuation, self.labels, self.folds)
        piece = Piece(self.vectors.postings, attributes, self.block.rows["row"].to_numpy())
        return BlockPiece(piece, self.block.is_reference, self.block.is_query)


def learn(blocks: RDD[Block], job: Job) -> FeatureVotes | None:
    """One task learns, from a sample of bounded size."""
    if job.method.name == "paper":
        return None

    def sample(block: Block) -> tuple[int, pl.DataFrame]:
        labels = label_numbers(block.rows["label"], job.labels)
        return 0, regression_sample(block.posts(), labels, job.posts)

    def fit(samples: list[pl.DataFrame]) -> FeatureVotes:
        labels, bloom = len(job.labels), job.method.bloom
        return learn_votes(pl.concat(samples), labels, job.words.value, bloom, job.folds)

    (votes,) = exchange(blocks.map(sample), 1).map(fit).collect()
    return votes


def searches(blocks: RDD[Block], job: Job, votes: Broadcast[FeatureVotes | None]) -> RDD[Search]:
    """One for each query block, in that block's partition."""
    counted = blocks.zip(corpus_counts(blocks, job.words, job.method))
    built = persisted(counted.map(lambda pair: _build(*pair, job, votes.value)))
    scales = built.filter(lambda each: each.block.is_reference).map(
        lambda each: PunctuationScale(each.punctuation.max(axis=0), each.vectors.peaks)
    )
    scale = PunctuationScale._make(
        np.max(each, axis=0) for each in zip(*scales.collect(), strict=True)
    )
    matches = fetch_matches(built.map(lambda each: each.own_piece(scale, job.method)))

    def to_search(own: _Built, pieces: list[Piece]) -> Search:
        piece = own.own_piece(scale, job.method).piece
        postings, attributes, rows = merge(pieces or [piece.only(piece.postings.keys[:0])])
        queries = Queries(piece.postings.by_post(len(piece.rows), postings.keys), piece.attributes)
        return Search(own.block, queries, own.feature_scores, arrange(postings, attributes), rows)

    pairs = built.zip(matches).filter(lambda pair: pair[0].block.is_query)
    return pairs.map(lambda pair: to_search(*pair))


def _build(block: Block, totals: list[Totals], job: Job, votes: FeatureVotes | None) -> _Built:
    tokens = block.posts().tokens
    # Extracting again is quicker than keeping the block's index on disk.
    index = extract_features(tokens, job.words.value, job.method.bloom)
    vectors = build_vectors(with_totals(index, totals), tokens.posts, job.posts, job.method)
    labels = folds = np.full(tokens.posts, NO_FOLD, np.int32)
    if block.is_reference:
        labels = label_numbers(block.rows["label"], job.labels)
        folds = fold_of(tokens.fingerprints, job.folds) if job.folds else np.zeros_like(labels)
    feature_scores = None
    if votes and block.is_query:
        feature_scores = score_features(index, tokens.punctuation, folds, votes)
    return _Built(block, vectors, tokens.punctuation, labels, folds, feature_scores)
