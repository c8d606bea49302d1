"""The word vectors that training starts from: a file's, or the corpus's own."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from newsloom.errors import ModelError
from newsloom.sentiment.tokens import NO_KEY, find_keys, word_key
from newsloom.sentiment.training.corpus import Corpus
from newsloom.sentiment.word_table import WordTable
from newsloom.text.encoder import Vectors, unit_rows
from newsloom.text.word_vectors import read_word_vectors

_DIMENSIONS_PER_VIEW = 64
# The model keeps the file's commonest words even if the corpus lacks them.
_UNSEEN_WORDS = 50_000
_LEAST_COVERAGE = 0.05


def pretrained_vectors(corpus: Corpus, file: Path) -> WordTable:
    """A word of the corpus that the file lacks gets zeros."""
    vectors: dict[int, Vectors] = {}
    for word, vector in read_word_vectors(file).items():
        vectors.setdefault(word_key(word), vector)
    listed = np.fromiter(vectors, np.uint64)
    if np.isin(corpus.tokens["form"], listed).mean() < _LEAST_COVERAGE:
        raise ModelError(
            f"{file} has vectors for hardly any word of the texts. Use a file of their language."
        )
    seen = np.intersect1d(listed, corpus.tokens["form"])
    keys = np.unique(np.concatenate([_vocabulary(corpus), seen, listed[:_UNSEEN_WORDS]]))
    zeros = np.zeros_like(next(iter(vectors.values())))
    table = np.stack([vectors.get(key, zeros) for key in keys.tolist()])
    if not np.isfinite(table).all():
        raise ModelError(f"{file} has values that are no numbers. Get the file again.")
    return WordTable(keys, table)


def learned_vectors(corpus: Corpus) -> WordTable:
    """Half of a vector tells which words stand next to the word, and half which texts have it."""
    keys = _vocabulary(corpus)
    rows = find_keys(keys, corpus.tokens["form"])
    texts = np.cumsum(corpus.tokens["opens_text"], dtype=np.int32) - 1
    following = _counts(rows[:-1], rows[1:], (len(keys), len(keys)))
    in_texts = _counts(rows, texts, (len(keys), len(corpus.classes))).minimum(1)
    return WordTable(keys, np.hstack([_factors(following + following.T), _factors(in_texts)]))


def _vocabulary(corpus: Corpus) -> NDArray[np.uint64]:
    keys, uses = np.unique(corpus.tokens["form"], return_counts=True)
    return np.asarray(keys[(uses >= corpus.fewest_uses) & (keys != NO_KEY)])


def _counts(
    words: NDArray[np.int32], contexts: NDArray[np.int32], shape: tuple[int, int]
) -> csr_array:
    known = (words >= 0) & (contexts >= 0)
    return csr_array((np.ones(known.sum(), np.float32), (words[known], contexts[known])), shape)


def _factors(counts: csr_array) -> Vectors:
    """The SVD of positive pointwise mutual information, which is near what word2vec learns."""
    cells = counts.tocoo()
    contexts = cells.sum(axis=0) ** 0.75
    expected = cells.sum(axis=1)[cells.row] * contexts[cells.col] / contexts.sum()
    cells.data = np.maximum(np.log(cells.data / expected), 0)
    left, strengths, _ = randomized_svd(
        cells.tocsr(), _DIMENSIONS_PER_VIEW, n_iter=3, random_state=0
    )
    vectors = left * np.sqrt(strengths)
    return unit_rows(vectors - vectors.mean(axis=0))
