"""The whole pipeline on a day of full articles, beside the paper's steps assembled from libraries.

Run as `python -m benchmarks.pipeline DATA`. The peer needs spaCy's `en_core_web_sm`.
"""

import argparse
import resource
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import spacy
from spacy.matcher import Matcher

from benchmarks.stories import assembly
from benchmarks.stories.commands import CommandDesk
from newsloom.records import Article
from newsloom.settings import ENGLISH_ENCODER
from newsloom.text.encoder import Encoder
from newsloom.text.word_vectors import encoder_word_vectors
from training.stories.corpus import read_rows

_DAY = datetime(2024, 5, 6, tzinfo=UTC)
_PATTERNS = ("ADJ NOUN", "NOUN NOUN", "PROPN PROPN", "ADP PROPN", "NUM NOUN", "PROPN NUM")


def newsloom_rate(articles: Sequence[Article]) -> float:
    """From the start of `import` until it returns, with the articles' dates spread over one day."""
    rows = [
        {
            "title": article.title,
            "text": article.text,
            "url": article.url,
            "publisher": article.publisher,
            "published": (_DAY + timedelta(days=number / len(articles))).isoformat(),
        }
        for number, article in enumerate(articles)
    ]
    with TemporaryDirectory() as home:
        desk = CommandDesk(Path(home))
        began = perf_counter()
        desk.import_rows("articles", rows)
        return len(articles) / (perf_counter() - began)


def assembly_rate(articles: Sequence[Article], processes: int) -> float:
    """spaCy without its parser on the full text, then datasketch and POT; nothing is stored.

    Loading is not timed, and on a sample it has fewer candidates than it would on the whole.
    """
    nlp = spacy.load("en_core_web_sm", exclude=["parser"])
    matcher = Matcher(nlp.vocab)
    matcher.add("phrase", [[{"POS": tag} for tag in pattern.split()] for pattern in _PATTERNS])
    word_vectors = encoder_word_vectors(Encoder(ENGLISH_ENCODER))
    began = perf_counter()
    titles, texts, found = [], [], []
    documents = (f"{article.title}\n{article.text}" for article in articles)
    parsed = nlp.pipe(documents, batch_size=16, n_process=processes)
    for article, document in zip(articles, parsed, strict=True):
        content = [token for token in document if token.is_alpha and not token.is_stop]
        texts.append([token.lemma_.lower() for token in content])
        titles.append([t.lemma_.lower() for t in content if t.idx < len(article.title)])
        found.append([span.lemma_ for span in (*matcher(document, as_spans=True), *document.ents)])
    phrases = defaultdict(Counter)
    for story, own in zip(assembly.cluster(titles, texts, word_vectors)[0.65], found, strict=True):
        phrases[story].update(own)
    return len(articles) / (perf_counter() - began)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--peer-articles", type=int, default=300)
    arguments = parser.parse_args()
    rows = read_rows(arguments.data / "load/articles.jsonl.gz", "article")
    articles = sorted((row.item for row in rows), key=lambda article: article.time)
    rate = newsloom_rate(articles[: arguments.articles])
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"newsloom: {rate:.1f} articles/s, at most {megabytes:.0f} MB", flush=True)
    for processes in (1, 2):
        peer = assembly_rate(articles[: arguments.peer_articles], processes)
        print(f"assembly in {processes}: {peer:.1f} articles/s; {rate / peer:.1f} times that")
