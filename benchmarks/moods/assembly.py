"""The ten-fold job from libraries, without patterns: python -m benchmarks.moods.assembly FILE

It ranks matches by dot product, as sparse_dot_topn does, which is less work than distances.
Its folds go by row, so duplicates flatter its F1, which only shows that it ran.
"""

import json
import sys

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.metrics import f1_score
from sparse_dot_topn import sp_matmul_topn

FOLDS, K, THRESHOLD, THREADS = 10, 50, 0.005, 2


def weighted_ngrams(texts: list[str]) -> csr_matrix:
    hashing = HashingVectorizer(
        ngram_range=(1, 5), n_features=2**26, alternate_sign=False, norm=None, dtype=np.float32
    )
    vectors = hashing.transform(texts)
    counts = np.bincount(vectors.indices, vectors.data)[vectors.indices]
    vectors.data /= counts
    vectors.data[(vectors.data < THRESHOLD) | (counts < 2)] = 0
    vectors.eliminate_zeros()
    used = np.zeros(vectors.shape[1], bool)
    used[vectors.indices] = True
    columns = np.cumsum(used, dtype=np.int32)[vectors.indices] - 1
    return csr_matrix((vectors.data, columns, vectors.indptr))


def main(file: str) -> None:
    rows = pl.read_ndjson(file).drop_nulls("label")
    texts = rows["text"].str.replace_all(r"https?://\S+|[@#]\w+", " ").to_list()
    truth = rows["label"].rank("dense").to_numpy() - 1
    vectors, choices = weighted_ngrams(texts), np.eye(truth.max() + 1, dtype=np.float32)
    folds, predicted = np.arange(len(truth)) % FOLDS, np.empty_like(truth)
    for fold in range(FOLDS):
        tested, taught = folds == fold, folds != fold
        nearest = sp_matmul_topn(vectors[tested], vectors[taught].T.tocsr(), K, n_threads=THREADS)
        nearest.data[:] = 1
        predicted[tested] = (nearest @ choices[truth[taught]]).argmax(axis=1)
    print(json.dumps({"posts": len(truth), "f1": f1_score(truth, predicted, average="macro")}))


if __name__ == "__main__":
    main(sys.argv[1])
