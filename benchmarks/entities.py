"""Quality and speed of the shipped tagger beside spaCy: `python -m benchmarks.entities DATA`.

Quality is F1 over exact spans of people, organisations and places. Speed is words a second of
processor time, tokenising included, on what the pipeline tags: a title and the next 250 words.
"""

import argparse
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import polars as pl
import spacy
from spacy.tokens import Span

from newsloom.text.tagger import load_tagger
from newsloom.text.tagger.spacy_pipeline import ENTITY_TYPE_OF_LABEL

PEER = "en_core_web_sm"
SCORED = ("PER", "ORG", "LOC")
WNUT_TYPES = {"person": "PER", "corporation": "ORG", "group": "ORG", "location": "LOC"}
LEAD = re.compile(r"(?:\s*\S+){0,250}")
BATCH = 32

Entity = tuple[int, int, str | None]
Finder = Callable[[Sequence[str]], list[list[Entity]]]


def newsloom_finder() -> Finder:
    tagger = load_tagger()
    return lambda texts: [
        [(mention.start, mention.end, mention.type) for mention in tagged.entities]
        for tagged in tagger.tag(texts)
    ]


def spacy_finder() -> Finder:
    pipeline = spacy.load(PEER, exclude=["parser", "lemmatizer"])

    def bare(span: Span) -> Entity:
        # spaCy's convention puts "the" and "'s" inside a name, which should not count against it.
        if len(span) > 1 and span[0].lower_ == "the":
            span = Span(span.doc, span.start + 1, span.end, span.label)
        if len(span) > 1 and span[-1].tag_ == "POS":
            span = Span(span.doc, span.start, span.end - 1, span.label)
        return span.start_char, span.end_char, ENTITY_TYPE_OF_LABEL.get(span.label_)

    return lambda texts: [[bare(span) for span in doc.ents] for doc in pipeline.pipe(texts)]


def quality(finder: Finder, rows: list[dict[str, Any]]) -> str:
    found = {
        (index, *entity)
        for index, entities in enumerate(finder([row["text"] for row in rows]))
        for entity in entities
    }
    gold = {
        (index, entity["start"], entity["end"], WNUT_TYPES.get(entity["type"], entity["type"]))
        for index, row in enumerate(rows)
        for entity in row["entities"]
    }

    def scores(*kinds: str) -> tuple[float, float, float]:
        ours, theirs = ({e for e in entities if e[-1] in kinds} for entities in (found, gold))
        right = len(ours & theirs)
        return 2 * right / (len(ours) + len(theirs)), right / len(ours), right / len(theirs)

    by_type = ", ".join(f"{kind} {scores(kind)[0]:.3f}" for kind in SCORED)
    return "F1 {:.3f} (precision {:.3f}, recall {:.3f}; {})".format(*scores(*SCORED), by_type)


def words_a_second(finders: dict[str, Finder], texts: list[str]) -> dict[str, float]:
    """The taggers take turns batch by batch, so that both meet the same load on the machine."""
    seconds = dict.fromkeys(finders, 0.0)
    for start in range(0, len(texts), BATCH):
        for name, finder in finders.items():
            started = time.process_time()
            finder(texts[start : start + BATCH])
            seconds[name] += time.process_time() - started
    words = sum(len(text.split()) for text in texts)
    return {name: words / spent for name, spent in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--articles", type=int, default=500, help="how many to time")
    arguments = parser.parse_args()
    finders = {"newsloom": newsloom_finder(), PEER: spacy_finder()}

    for corpus in ("wikigold", "wnut17"):
        rows = pl.read_ndjson(arguments.data / f"entities/{corpus}.jsonl.gz").to_dicts()
        for name, finder in finders.items():
            print(f"{corpus:9} {name:15} {quality(finder, rows)}")

    articles = pl.read_ndjson(arguments.data / "load/articles.jsonl.gz", n_rows=arguments.articles)
    leads = [f"{row['title']}\n{LEAD.findall(row['text'])[0]}" for row in articles.to_dicts()]
    rates = words_a_second(finders, leads)
    for name, rate in rates.items():
        print(f"{'speed':9} {name:15} {rate:,.0f} words/s a core ({rate / rates[PEER]:.1f}x)")


if __name__ == "__main__":
    main()
