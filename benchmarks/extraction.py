"""Scores article text against the gold text of the article extraction benchmark.

python -m benchmarks.extraction DATA_FOLDER

The score is that benchmark's: precision and recall of word 4-grams, averaged over pages, then F1.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import fmean

import trafilatura

from newsloom.collect.formats.article_text import article_text
from newsloom.collect.formats.decoding import decode


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(len(words) - 3, bool(words))))


def scores(found: list[str], gold: list[str]) -> tuple[float, float, float]:
    pairs = [(four_grams(a), four_grams(b)) for a, b in zip(found, gold, strict=True)]
    precision = fmean((a & b).total() / a.total() for a, b in pairs if a)
    recall = fmean((a & b).total() / b.total() for a, b in pairs if b)
    return precision, recall, 2 * precision * recall / (precision + recall)


def by_newsloom(page: bytes) -> str | None:
    # The pages come without a feed, so the page's own title and description stand in for one.
    about = trafilatura.extract_metadata(page)
    return article_text(decode(page), about.title or "", about.description or "")


def by_trafilatura(page: bytes) -> str | None:
    return trafilatura.extract(page, include_comments=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds formats/articles")
    folder = parser.parse_args().data / "formats" / "articles"
    rows = [json.loads(line) for line in (folder / "gold.jsonl").read_bytes().splitlines()]
    pages = [gzip.decompress((folder / Path(row["file"]).name).read_bytes()) for row in rows]
    gold = [row["articleBody"] for row in rows]

    print(f"{len(pages)} pages    precision  recall     F1  no text")
    for name, extract in {"newsloom": by_newsloom, "trafilatura": by_trafilatura}.items():
        found = [extract(page) or "" for page in pages]
        precision, recall, f1 = scores(found, gold)
        print(f"{name:<12}{precision:9.3f}{recall:8.3f}{f1:7.3f}{found.count(''):9}")


if __name__ == "__main__":
    main()
