"""Pairwise F1 on the three reporting sets, through `import` and `export`, beside both peers."""

import argparse
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stories import assembly, offline
from benchmarks.stories.commands import CommandDesk
from newsloom.records import Article
from newsloom.settings import ENGLISH_ENCODER
from newsloom.stories import Loom, score_stories
from newsloom.text.encoder import Encoder
from newsloom.text.word_vectors import encoder_word_vectors
from training.stories.corpus import FIRST_REPORTING_YEAR, Labelled, read_labelled

SETS = ("headlines", "allsides", "fnc1")
METHODS = ("learned", "paper", "tfidf", "jaccard", "live", "assembly", "offline")
# The "live" method is the default one, given only this many articles at a time.
LIVE_BATCH = 4


def reporting_rows(data: Path, name: str) -> list[Labelled]:
    rows = read_labelled(data / f"stories/{name}.jsonl.gz")
    if name == "allsides":
        rows = [row for row in rows if row.item.time.year >= FIRST_REPORTING_YEAR]
    return sorted({row.item.id: row for row in rows}.values(), key=lambda row: row.item.time)


def through_the_desk(rows: Sequence[Labelled], method: str) -> list[str]:
    table = [
        {
            "id": str(number),
            "title": row.item.title,
            "text": row.item.text,
            "url": row.item.url,
            "publisher": row.item.publisher,
            "published": row.item.published and row.item.published.isoformat(),
            "lang": row.item.lang,
        }
        for number, row in enumerate(rows)
    ]
    with TemporaryDirectory() as home:
        desk = CommandDesk(Path(home), stories__method=method)
        desk.import_rows("articles", table)
        stories = {row["external_id"]: row["story"] for row in desk.export("articles")}
    return [stories[row["id"]] for row in table]


def a_few_at_a_time(articles: Sequence[Article]) -> list[str]:
    loom = Loom()
    for start in range(0, len(articles), LIVE_BATCH):
        loom.add(articles[start : start + LIVE_BATCH])
    stories = {each.id: story for story, members in loom.stories().items() for each in members}
    return [stories[article.id] for article in articles]


def multi_day_recall(rows: Sequence[Labelled], found: Sequence[Hashable]) -> str:
    """Of the true pairs in stories that span several days, the share that is found."""
    stories = defaultdict(list)
    for row, story in zip(rows, found, strict=True):
        stories[row.story].append((row.item.time.date(), story))
    long = [members for members in stories.values() if len({day for day, _ in members}) > 1]
    pairs = [a[1] == b[1] for members in long for a, b in combinations(members, 2)]
    return f"{sum(pairs) / len(pairs):.3f}"


def report(name: str, rows: Sequence[Labelled], method: str) -> None:
    articles, truth = [row.item for row in rows], [row.story for row in rows]
    days = [article.time.date() for article in articles] if name == "headlines" else None
    if method in ("assembly", "offline"):
        if method == "offline":
            runs = offline.weave(articles, day_by_day=days is not None)
        else:
            runs = assembly.weave(articles, encoder_word_vectors(Encoder(ENGLISH_ENCODER)))
        # Each peer is given its best threshold for each set.
        best = max(runs, key=lambda at: score_stories(truth, runs[at], days).pairwise.f1)
        found, method = runs[best], f"{method} at {best}"
    elif method == "live":
        found = a_few_at_a_time(articles)
    else:
        found = through_the_desk(rows, method)
    scores = score_stories(truth, found, days)
    pairwise = scores.pairwise
    print(
        f"{name:<10}{method:<16} F1 {pairwise.f1:.3f} (precision {pairwise.precision:.3f}, "
        f"recall {pairwise.recall:.3f}), B-cubed {scores.bcubed.f1:.3f}, "
        f"{scores.found_stories} stories for {scores.true_stories}"
        + (f", multi-day recall {multi_day_recall(rows, found)}" if name == "allsides" else ""),
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    arguments = parser.parse_args()
    for name in arguments.sets:
        rows = reporting_rows(arguments.data, name)
        for method in arguments.methods:
            report(name, rows, method)
