"""The second peer: average-link clustering that sees every article at once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer

from newsloom.records import Article
from newsloom.settings import ENGLISH_ENCODER
from newsloom.stories.days import days_since_epoch
from newsloom.text.encoder import Encoder

THRESHOLDS = [round(threshold, 2) for threshold in np.arange(0.1, 0.62, 0.02).tolist()]
_GAUSSIAN_DAYS = 3
# More than the encoder reads; it only spares the tokeniser.
_LEAD_CHARACTERS = 1000


def weave(articles: Sequence[Article], *, day_by_day: bool) -> dict[float, list[tuple]]:
    """For each threshold, each article's story: 0.6 TF-IDF and 0.4 MiniLM, fading with time."""
    texts = [f"{article.title}. {article.text}" for article in articles]
    words = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    meanings = Encoder(ENGLISH_ENCODER).encode([text[:_LEAD_CHARACTERS] for text in texts])
    days = np.array([days_since_epoch(article.time) for article in articles])
    blocks = defaultdict(list)
    for row, day in enumerate(days):
        blocks[int(day) if day_by_day else 0].append(row)
    stories = {threshold: [()] * len(articles) for threshold in THRESHOLDS}
    for block, rows in blocks.items():
        likeness = 0.6 * (words[rows] @ words[rows].T).toarray()
        likeness += 0.4 * meanings[rows] @ meanings[rows].T
        likeness *= np.exp(-0.5 * (np.subtract.outer(days[rows], days[rows]) / _GAUSSIAN_DAYS) ** 2)
        tree = linkage(squareform((1 - likeness).clip(0), checks=False), "average")
        for threshold, labels in stories.items():
            for row, label in zip(rows, fcluster(tree, 1 - threshold, "distance"), strict=True):
                labels[row] = (block, label)
    return stories
