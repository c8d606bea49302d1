"""The first peer: the paper's clustering, assembled from datasketch, scikit-learn and POT."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
import ot
import simplemma
from datasketch import MinHash, MinHashLSH
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from newsloom.records import Article
from newsloom.text.word_vectors import WordVectors

THRESHOLDS = (0.55, 0.6, 0.65, 0.7, 0.75)
_PERMUTATIONS = 128
_NEAREST = 10


@cache
def _lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower()


def lemmas(text: str) -> list[str]:
    return [_lemma(w) for w in re.findall(r"\w\w+", text.lower()) if w not in ENGLISH_STOP_WORDS]


def weave(articles: Sequence[Article], word_vectors: WordVectors) -> dict[float, list[int]]:
    texts = [lemmas(f"{article.title} {article.text}") for article in articles]
    return cluster([lemmas(article.title) for article in articles], texts, word_vectors)


def cluster(
    titles: list[list[str]], texts: list[list[str]], word_vectors: WordVectors
) -> dict[float, list[int]]:
    """For each threshold, each article's story. TF-IDF is fitted to all of them at once."""
    word_vectors = cache(word_vectors)
    tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(texts)
    index = MinHashLSH(threshold=0.2, num_perm=_PERMUTATIONS)
    runs: dict[float, list[int]] = {threshold: [] for threshold in THRESHOLDS}
    for row, text in enumerate(texts):
        signature = MinHash(num_perm=_PERMUTATIONS)
        signature.update_batch([word.encode() for word in set(text)])
        candidates = sorted(index.query(signature))
        index.insert(row, signature)
        least, nearest = np.inf, row
        if candidates:
            distances = 1 - (tfidf[candidates] @ tfidf[row].T).toarray().ravel()
            for place in np.argsort(distances)[:_NEAREST]:
                other, distance = candidates[place], distances[place]
                if titles[row] and titles[other]:
                    distance = (distance + _moved(titles[row], titles[other], word_vectors)) / 2
                least, nearest = min((least, nearest), (distance, other))
        for threshold, stories in runs.items():
            stories.append(stories[nearest] if least < threshold else row)
    return runs


def _moved(first: list[str], second: list[str], word_vectors: WordVectors) -> float:
    a, b = (np.array([word_vectors(word) for word in title], float) for title in (first, second))
    return float(ot.emd2([], [], ot.dist(a, b, metric="euclidean") / np.sqrt(2)))
